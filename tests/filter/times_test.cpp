// Windows in time, as ranges.
#include <doctest/doctest.h>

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

TEST_CASE("whole times are compared exactly, to the ends of int64") {
  CHECK(ranges_of(Bounds{INT64_MAX - 2, INT64_MAX - 1, INT64_MAX}, {2}) ==
        Bounds{0, 2, 1, 3, 2, 3});
  const Bounds ends{INT64_MIN, -1, INT64_MAX};
  CHECK(ranges_of(ends, {INT64_MAX, Closed::both, true}) == Bounds{0, 1, 0, 2, 2, 3});
  CHECK(ranges_of(ends, {INT64_MAX, Closed::right, true}) == Bounds{0, 1, 1, 2, 2, 3});
  CHECK(ranges_of(ends, {1e300}) == Bounds{0, 3, 0, 3, 0, 3});
}

TEST_CASE("a bound in float64 is rounded once") {
  // 0.3 - 0.1 is just under 0.2, and 1e20 - 1 is 1e20.
  CHECK(ranges_of<double>({0.2, 0.3}, {0.1, Closed::right, true}) == Bounds{0, 1, 0, 2});
  CHECK(ranges_of<double>({1e20, 1e20}, {1, Closed::right, true}) == Bounds{1, 1, 2, 2});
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
  refuses(DType::float64, {1, NAN, 4}, 1, "times[1] is nan");
  refuses(DType::float64, {1, 2, INFINITY}, 1, "times[2] is inf");
  refuses(DType::float64, {1, 2}, 1, "one for each of the 3 ranges");
  refuses(DType::float32, {1, 2, 3}, 1, "int64 or float64");
  for (const double span : {0.0, -1.0, HUGE_VAL, std::nan("")})
    refuses(DType::int64, {1, 2, 3}, span, "span is");
}
