// Calls on host memory: the pieces, and the choice of variant.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstring>

#include "reference/filter.hpp"
#include "support/filter.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

TEST_CASE("a wide trailing window keeps to any limit, or is refused before anything is written") {
  on_each_target([](const Target& target) {
    Random random(7);
    const Array input = random_floats({42'000}, random);
    for (const Edge edge : {Edge::shrink, Edge::hold}) {
      const FilterOptions options{
          .window = 10'000, .trailing = true, .edge = edge, .variant = "general"};
      Array output(input.layout());
      const ScopedMemoryLimit tight(target.context, 200'000);
      check_refused([&] { filter(target.context, input.view(), output.view(), options); },
                    "max_memory is 200000");
      CHECK(output.untouched());
      const ScopedMemoryLimit enough(target.context, 600'000);
      const Report report = check_filter(target.context, input, options, random);
      CHECK(report.pieces > 1);
      CHECK(report.device_bytes <= 600'000);
    }
  });
}

TEST_CASE("too little memory for one window is refused") {
  on_each_target([](const Target& target) {
    const Array input(DType::float32, {5000});
    Array output(DType::float32, {5000});
    const ScopedMemoryLimit scope(target.context, 400);
    check_refused([&] { filter(target.context, input.view(), output.view(), {.window = 200}); },
                  "max_memory is 400");
    CHECK(output.untouched());
  });
}

TEST_CASE("one column of a table can be filtered into the next") {
  on_each_target([](const Target& target) {
    std::vector<float> table{5, 0, 1, 0, 4, 0, 2, 0, 8, 0};
    filter(target.context, view(table.data(), {5}, {2}), view(table.data() + 1, {5}, {2}),
           {.window = 3});
    CHECK(table == std::vector<float>{5, 5, 1, 4, 4, 2, 2, 4, 8, 8});
  });
}

TEST_CASE("auto compiles a network for a plan, and a small call uses it only once it is there") {
  const Target& target = targets().front();
  Random random(6);
  const Array input = random_floats({300}, random);
  const FilterOptions options{.window = 6, .statistic = RankMean{1, 1}};
  // A disk cache that the environment names may hold the network already.
  const Context context = target.new_context({.cache_dir = ""});
  CHECK(check_filter(context, input, options, random).variant == "general");
  CHECK(FilterPlan(context, input.layout(), options).variant() == "network");
  CHECK(check_filter(context, input, options, random).variant == "network");
  CHECK(FilterPlan(context, input.layout(), {.window = 600}).variant() == "general");
}

TEST_CASE("a signal of over 2^32 samples" * doctest::test_suite("large")) {
  constexpr std::int64_t kLength = (std::int64_t{1} << 32) + 1000;
  // Odd, so that an index that wraps meets other samples.
  constexpr std::int64_t kPeriod = 100'003;
  constexpr std::int64_t kEnding = kPeriod + kLength % kPeriod;
  const FilterOptions options{.window = 5};
  Random random(7);
  std::vector<std::uint8_t> signal(kLength);
  std::generate_n(signal.begin(), kPeriod,
                  [&] { return static_cast<std::uint8_t>(random.bits()); });
  for (std::int64_t start = kPeriod; start < kLength; start += kPeriod) {
    std::copy_n(signal.begin(), std::min(kPeriod, kLength - start), signal.begin() + start);
  }

  // A short signal has the same first period, inner period and ending. These medians are exact.
  const reference::Row short_signal(view(signal.data(), {2 * kPeriod + kEnding}), 0, 0);
  std::vector<float> expected;
  for (const reference::Expected& median : reference::filter_outputs(short_signal, options)) {
    expected.push_back(static_cast<float>(median.value));
  }

  std::vector<float> result(kLength);
  on_each_target([&](const Target& target) {
    std::fill(result.begin(), result.end(), -1.0F);
    filter(target.context, view(signal), view(result), options);
    const auto repeats = [&](std::int64_t start, std::int64_t in_short, std::int64_t count) {
      return std::memcmp(&result[start], &expected[in_short], count * sizeof(float)) == 0;
    };
    for (std::int64_t start = 0; start < kLength - kEnding; start += kPeriod) {
      REQUIRE_MESSAGE(repeats(start, std::min(start, kPeriod), kPeriod), "from output ", start);
    }
    CHECK(repeats(kLength - kEnding, 2 * kPeriod, kEnding));
  });
}
