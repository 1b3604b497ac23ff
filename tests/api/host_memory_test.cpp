// What a CPU device is allowed to work on in place, and what it takes where it must copy.
#include <doctest/doctest.h>

#include <algorithm>
#include <clsift/filter.hpp>
#include <clsift/sort.hpp>
#include <numeric>

#include "api/spy.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

using Range = std::pair<const char*, const char*>;

Range range_of(const std::vector<float>& values) {
  const auto* first = reinterpret_cast<const char*>(values.data());
  return {first, first + values.size() * sizeof(float)};
}

std::int64_t buffers_within(const Spy& spy, Range range) {
  return std::ranges::count_if(spy.host_memory_used, [&](Range used) {
    return used.first < range.second && range.first < used.second;
  });
}

}  // namespace

TEST_CASE("dense arrays are worked on in place") {
  on_each_target(kVectorCpu, [](const Target& target) {
    const std::vector<float> input(1000, 1);
    std::vector<float> output(1000);
    const Spy spy;
    filter(target.context, view(input), view(output), {.window = 3});
    CHECK(spy.host_memory_used == std::vector{range_of(input), range_of(output)});
  });
}

TEST_CASE(
    "one column is filtered into the next within the limit, and no buffer covers the others") {
  constexpr std::int64_t kLength = 100'000;
  constexpr std::int64_t kColumns = 12;
  constexpr std::int64_t kLimit = 400'000;
  on_each_target([&](const Target& target) {
    std::vector<float> table(kLength * kColumns);
    std::iota(table.begin(), table.end(), 0.0F);
    std::vector<float> expected = table;
    for (std::size_t i = 0; i < table.size(); i += kColumns) expected[i + 1] = table[i];
    const ScopedMemoryLimit limit(target.context, kLimit);
    const Spy spy;
    const Report report = filter(target.context, view(table.data(), {kLength}, {kColumns}),
                                 view(table.data() + 1, {kLength}, {kColumns}), {.window = 3});
    CHECK(table == expected);
    CHECK(buffers_within(spy, range_of(table)) == 0);
    CHECK(report.device_bytes <= kLimit);
    CHECK(spy.largest_buffer <= report.device_bytes);
  });
}

TEST_CASE("inputs that overlap get one buffer between them") {
  on_each_target(kVectorCpu, [](const Target& target) {
    const std::vector<float> shared{3, 1, 2, 0};
    for (const int shift : {0, 1}) {
      std::vector<float> values(3);
      const Spy spy;
      sort(target.context, {.keys = view(shared.data(), {3}, {1}),
                            .values = view(shared.data() + shift, {3}, {1}),
                            .sorted_values = view(values)});
      CHECK(buffers_within(spy, range_of(shared)) == 1);
      CHECK(values == std::vector{shared[1 + shift], shared[2 + shift], shared[shift]});
    }
  });
}

}  // namespace clsift::test
