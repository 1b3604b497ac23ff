// Windows in time, as ranges.
#include <doctest/doctest.h>

#include <clsift/filter.hpp>
#include <clsift/times.hpp>
#include <cmath>

#include "support/array.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

using Bounds = std::vector<std::int64_t>;

template <class Time>
Bounds ranges_of(const std::vector<Time>& times, const TimeWindow& window) {
  Bounds ranges(2 * times.size());
  time_ranges(view(times), view(ranges, {times.size(), 2}), window);
  return ranges;
}

// By the definition, on numbers that float64 holds exactly.
bool holds(const std::vector<double>& times, std::int64_t i, std::int64_t j, double span,
           const TimeWindow& window) {
  const double first = times[i] - (window.trailing ? span : span / 2), last = first + span;
  const bool has_first = window.closed == Closed::left || window.closed == Closed::both;
  const bool has_last = window.closed == Closed::right || window.closed == Closed::both;
  return (has_first ? times[j] >= first : times[j] > first) &&
         (has_last ? times[j] <= last : times[j] < last) && (!window.trailing || j <= i);
}

}  // namespace

TEST_CASE("a range holds exactly the samples within the span") {
  Random random(1);
  for (int round = 0; round < 400; ++round) {
    Bounds whole(random.between(0, 40));
    std::int64_t time = random.between(-20, 5);
    for (std::int64_t& each : whole) each = time += random.one_of({0, 0, 1, 1, 2, 9});
    const std::vector<double> times(whole.begin(), whole.end());
    const std::int64_t quarters = random.between(1, 60);
    const double span = static_cast<double>(quarters) / 4;
    TimeWindow window{span, static_cast<Closed>(random.between(0, 3)), random.chance(0.5)};
    if (quarters % 4 == 0 && random.chance(0.5)) window.span = quarters / 4;
    const Bounds ranges = ranges_of(whole, window);
    REQUIRE(ranges_of(times, window) == ranges);
    for (std::int64_t i = 0; i < std::ssize(times); ++i) {
      REQUIRE(ranges[2 * i] <= ranges[2 * i + 1]);
      for (std::int64_t j = 0; j < std::ssize(times); ++j)
        REQUIRE((ranges[2 * i] <= j && j < ranges[2 * i + 1]) == holds(times, i, j, span, window));
    }
  }
}

TEST_CASE("the ranges of a long series are right across the parts that threads take") {
  Random random(4);
  Bounds whole(100'000);
  std::int64_t time = 0;
  for (std::int64_t& each : whole) each = time += random.one_of({0, 0, 1, 1, 2, 9});
  const std::vector<double> times(whole.begin(), whole.end());
  for (int round = 0; round < 16; ++round) {
    const std::int64_t span = round < 8 ? 7 : 100'001;
    const TimeWindow window{.span = span,
                            .closed = static_cast<Closed>(round % 4),
                            .trailing = round % 8 < 4,
                            .threads = 3};
    const Bounds ranges = ranges_of(whole, window);
    REQUIRE(ranges_of(times, window) == ranges);
    std::int64_t wrong = 0;
    for (std::int64_t i = 0; i < std::ssize(times); ++i) {
      const std::int64_t begin = ranges[2 * i], end = ranges[2 * i + 1];
      for (const std::int64_t j : {begin - 1, begin, end - 1, end}) {
        if (j < 0 || j >= std::ssize(times)) continue;
        wrong += (begin <= j && j < end) != holds(times, i, j, static_cast<double>(span), window)
                     ? 1
                     : 0;
      }
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("whole times are compared exactly, to the ends of int64") {
  CHECK(ranges_of(Bounds{INT64_MAX - 2, INT64_MAX - 1, INT64_MAX}, {2}) ==
        Bounds{0, 2, 1, 3, 2, 3});
  const Bounds ends{INT64_MIN, -1, INT64_MAX};
  CHECK(ranges_of(ends, {INT64_MAX, Closed::both, true}) == Bounds{0, 1, 0, 2, 2, 3});
  CHECK(ranges_of(ends, {INT64_MAX, Closed::right, true}) == Bounds{0, 1, 1, 2, 2, 3});
  CHECK(ranges_of(ends, {1e300}) == Bounds{0, 3, 0, 3, 0, 3});
}

TEST_CASE("times in tenths give the windows of whole times") {
  Random random(2);
  for (int round = 0; round < 400; ++round) {
    Bounds whole(random.between(2, 60));
    std::int64_t time = random.one_of({0, 1, -30, 4000});
    for (std::int64_t& each : whole) each = time += random.one_of({0, 1, 1, 1, 2});
    const std::int64_t steps = random.between(1, 12);
    const double unit = random.one_of({0.1, 0.01, 1.0 / 3, 7e-5});
    TimeWindow window{steps, static_cast<Closed>(random.between(0, 3)), random.chance(0.5)};
    const Bounds expected = ranges_of(whole, window);
    std::vector<double> scaled, counted_up;
    for (const std::int64_t each : whole) {
      scaled.push_back(static_cast<double>(each) * unit);
      counted_up.push_back(scaled.front() + static_cast<double>(each - whole.front()) * unit);
    }
    window.span = static_cast<double>(steps) * unit;
    REQUIRE(ranges_of(scaled, window) == expected);
    REQUIRE(ranges_of(counted_up, window) == expected);
    REQUIRE(ranges_of(std::vector<float>(scaled.begin(), scaled.end()), window) == expected);
  }
}

TEST_CASE("a time is on a bound within 4 units in the last place, and no further") {
  const auto holds_first = [](double units, Closed closed) {
    return ranges_of<double>({1 + units * 0x1p-52, 1.5}, {0.5, closed, true})[2] == 0;
  };
  CHECK_FALSE(holds_first(4, Closed::right));
  CHECK(holds_first(5, Closed::right));
  CHECK(holds_first(-4, Closed::both));
  CHECK_FALSE(holds_first(-5, Closed::both));
}

TEST_CASE("times that their type can hardly tell apart keep their windows") {
  CHECK(ranges_of<float>({1e7, 1e7 + 1, 1e7 + 2, 1e7 + 3}, {2, Closed::right, true}) ==
        Bounds{0, 1, 0, 2, 1, 3, 2, 4});
  CHECK(ranges_of<double>({1e20, 1e20}, {1, Closed::right, true}) == Bounds{0, 1, 0, 2});
}

TEST_CASE("falling times give the reversed ranges, and missing ones are left out") {
  Random random(3);
  for (int round = 0; round < 400; ++round) {
    std::vector<double> rising(random.between(2, 30));
    double time = 0;
    for (double& each : rising) each = time += random.one_of({0, 1, 1, 5});
    rising.back() += 1;
    TimeWindow window{random.between(1, 9), static_cast<Closed>(random.between(0, 3)),
                      random.chance(0.5)};
    const Bounds expected = ranges_of(rising, window);
    const std::int64_t count = std::ssize(rising);
    const bool falls = random.chance(0.5), has_flags = random.chance(0.5);
    std::vector<double> times;
    std::vector<std::uint8_t> missing;
    Bounds ranks;  // Among the rising times.
    for (std::int64_t kept = 0; kept < count || random.chance(0.3);) {
      missing.push_back(kept == count || random.chance(0.3) ? 1 : 0);
      ranks.push_back(missing.back() != 0 ? -1 : falls ? count - ++kept : kept++);
      times.push_back(ranks.back() >= 0 ? rising[ranks.back()] : has_flags ? -7 : NAN);
    }
    if (has_flags) window.missing = view(missing);
    Bounds ranges(2 * times.size());
    const std::int64_t most = time_ranges(view(times), view(ranges, {times.size(), 2}), window);
    std::int64_t longest = 0;
    for (std::size_t i = 0; i < times.size(); ++i) {
      if (ranks[i] < 0) {
        REQUIRE((ranges[2 * i] == CLSIFT_LEFT_OUT && ranges[2 * i + 1] == CLSIFT_LEFT_OUT));
        continue;
      }
      const std::int64_t begin = expected[2 * ranks[i]], end = expected[2 * ranks[i] + 1];
      longest = std::max(longest, end - begin);
      for (std::int64_t j = 0; j < std::ssize(times); ++j) {
        const bool is_in_range = ranges[2 * i] <= j && j < ranges[2 * i + 1];
        REQUIRE((ranks[j] >= 0 && is_in_range) == (begin <= ranks[j] && ranks[j] < end));
      }
    }
    CHECK(most == longest);
  }
}

TEST_CASE("a sample without a time lies in no window" * doctest::test_suite("smoke")) {
  const std::vector<float> signal{1, 1000, 3, NAN, 7};
  const Bounds ranges = ranges_of<double>({0, NAN, 1, NAN, 2}, {3});
  on_each_target([&](const Target& target) {
    std::vector<float> medians(signal.size());
    filter(target.context, view(signal), view(medians), {.ranges = view(ranges, {5, 2})});
    CHECK(std::vector{medians[0], medians[2], medians[4]} == std::vector<float>{2, 3, 5});
    CHECK((std::isnan(medians[1]) && std::isnan(medians[3])));
  });
}

TEST_CASE("spans in text are read exactly") {
  const auto parts = [](const char* text) {
    const TimeSpan span = parse_span(text);
    return Bounds{span.seconds, span.attoseconds};
  };
  CHECK(parts("0.1h") == Bounds{360, 0});
  CHECK(parts("1.5 min") == Bounds{90, 0});
  CHECK(parts("2.W") == Bounds{1'209'600, 0});
  CHECK(parts("1000000D") == Bounds{86'400'000'000, 0});
  CHECK(parts("2500ms") == Bounds{2, 500'000'000'000'000'000});
  CHECK(parts("7us") == Bounds{0, 7'000'000'000'000});
  CHECK(parts(".5ns") == Bounds{0, 500'000'000});
  CHECK(parts("0.3333333333333333ns") == Bounds{0, 333'333'334});
  CHECK(parts("0.9999999999999999999s") == Bounds{1, 0});
  for (const char* text : {"", "5", "s", ".s", "1.2.3s", "-1s", "1m", "1 week", "1e3s"})
    check_refused([&] { parse_span(text); }, "ns, us, ms, s, min, h, d or w");
  check_refused([] { parse_span("99999999999999999w"); }, "under 2^63 seconds");
}

TEST_CASE("bad times and spans are refused, and nothing is written") {
  Array ranges(DType::int64, {3, 2});
  const auto refuses = [&](DType dtype, const std::vector<Number>& times, double span,
                           const char* words) {
    check_refused([&] { time_ranges(Array::of(dtype, times).view(), ranges.view(), {span}); },
                  words);
    CHECK(ranges.untouched());
  };
  refuses(DType::int64, {1, 5, 4}, 1, "times[2] is 4, after 5");
  refuses(DType::int64, {5, 1, 4}, 1, "times[2] is 4, after 1");
  refuses(DType::float64, {1, 2, INFINITY}, 1, "times[2] is inf");
  refuses(DType::float64, {1, 2}, 1, "one for each of the 3 ranges");
  refuses(DType::int32, {1, 2, 3}, 1, "int64, float32 or float64");
  for (const double span : {0.0, -1.0, HUGE_VAL, std::nan("")})
    refuses(DType::int64, {1, 2, 3}, span, "span is");
}
