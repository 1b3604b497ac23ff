#include "kernel_compare/workloads/sorted_sample.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "kernel_compare/parallel.hpp"
#include "kernel_compare/sample.hpp"
#include "reference/row.hpp"

namespace clsift::compare {
namespace {

// Compares in the order of a stable sort.
struct Key {
  bool is_nan;
  reference::Number value;
  std::int64_t position;

  auto operator<=>(const Key&) const = default;
};

}  // namespace

std::vector<Ranked> sorted_sample(const ConstView& keys, std::int64_t row,
                                  const SortOptions& options) {
  constexpr std::int64_t kRunLength = 8192;
  constexpr std::int64_t kSegment = 1 << 18;
  constexpr std::size_t kRuns = 4;
  const reference::Row values(keys, options.axis, row);
  const auto key_at = [&](std::int64_t position) {
    const reference::Number value = values[position];
    const bool is_nan = value.is_nan();
    return Key{is_nan, is_nan ? 0 : options.descending ? -value : value, position};
  };

  std::vector<Key> pivots(values.size() / kRunLength + 2 * kRuns);
  for (std::size_t i = 0; i < pivots.size(); ++i) {
    pivots[i] = key_at(static_cast<std::int64_t>(random_bits(row, i) % values.size()));
  }
  std::sort(pivots.begin(), pivots.end());
  // The bounds cut the order into parts. The even ones are the runs, and the odd ones only counted.
  std::vector<Key> bounds;
  const auto pivot_before = [&](std::size_t run) { return run * pivots.size() / (kRuns - 1); };
  for (std::size_t run = 0; run + 1 < kRuns; ++run) {
    bounds.insert(bounds.end(), {pivots[pivot_before(run)], pivots[pivot_before(run + 1) - 1]});
  }

  std::vector<std::int64_t> counts(bounds.size() + 1);
  std::vector<Key> collected;
  std::mutex mutex;
  const auto part_of = [&](const Key& key) {
    return std::upper_bound(bounds.begin(), bounds.end(), key) - bounds.begin();
  };
  parallel_for((values.size() + kSegment - 1) / kSegment, [&](std::int64_t segment) {
    std::vector<std::int64_t> own_counts(counts.size());
    std::vector<Key> own;
    for (auto i = segment * kSegment; i < std::min(values.size(), (segment + 1) * kSegment); ++i) {
      const Key key = key_at(i);
      const auto part = part_of(key);
      if (part % 2 == 0) {
        own.push_back(key);
      } else {
        ++own_counts[part];
      }
    }
    const std::lock_guard lock(mutex);
    for (std::size_t part = 0; part < counts.size(); ++part) counts[part] += own_counts[part];
    collected.insert(collected.end(), own.begin(), own.end());
  });

  std::sort(collected.begin(), collected.end());
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  std::vector<Ranked> ranked;
  for (const Key& key : collected) {
    ranked.push_back({std::ssize(ranked) + counts[part_of(key)], key.position});
  }
  return ranked;
}

}  // namespace clsift::compare
