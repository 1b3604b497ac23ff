#include "kernel_compare/sample.hpp"

#include <algorithm>
#include <bit>

namespace clsift::compare {

std::vector<std::int64_t> sample(std::int64_t count, std::int64_t wanted, std::uint64_t seed) {
  std::vector<std::int64_t> chosen;
  const auto add_run = [&](std::int64_t first, std::int64_t length) {
    for (auto i = std::max<std::int64_t>(first, 0); i < std::min(count, first + length); ++i) {
      chosen.push_back(i);
    }
  };
  if (count <= wanted) {
    add_run(0, count);
    return chosen;
  }
  std::uint64_t draws = 0;
  const auto below = [&](std::int64_t limit) {
    return static_cast<std::int64_t>(random_bits(seed, draws++) %
                                     static_cast<std::uint64_t>(limit));
  };
  const std::int64_t eighth = std::max<std::int64_t>(wanted / 8, 1);
  const auto powers = static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(count)));
  add_run(0, eighth);
  add_run(count - eighth, eighth);
  add_run(below(count), 2 * eighth);
  for (std::int64_t i = 0; i < eighth; ++i) {
    const std::int64_t tile = std::int64_t{1} << (powers - 1 - i % powers);
    add_run((1 + below(count / tile)) * tile - 1, 2);
    add_run(below(count), 1);
    add_run(below(count), 1);
  }
  std::sort(chosen.begin(), chosen.end());
  chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
  return chosen;
}

std::vector<std::int64_t> sample_rows(std::int64_t count, std::int64_t cost, std::int64_t budget) {
  // However short, each row has a cost of its own.
  constexpr std::int64_t kMostRows = 1 << 18;
  const auto wanted =
      std::clamp<std::int64_t>(budget / std::max<std::int64_t>(cost, 1), 2, kMostRows);
  if (wanted < std::min<std::int64_t>(count, 8)) return {0, count - 1};
  return sample(count, wanted);
}

}  // namespace clsift::compare
