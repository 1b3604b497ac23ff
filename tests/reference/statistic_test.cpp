// The references at the ends of a double's range and precision, on known answers.
#include <doctest/doctest.h>

#include <cfloat>
#include <cmath>

#include "reference/filter.hpp"
#include "reference/outliers.hpp"
#include "support/array.hpp"

namespace clsift::test {
namespace {

reference::Expected in_float64(const std::vector<double>& values, const Statistic& statistic) {
  return reference::statistic_of(values, statistic, NanRule::propagate, DType::float64);
}

}  // namespace

TEST_CASE("where the values kept are equal, only that value is right") {
  for (const double value : {0.1, DBL_MAX, -DBL_MAX, DBL_TRUE_MIN, HUGE_VAL}) {
    for (const Statistic& statistic :
         std::initializer_list<Statistic>{TrimmedMean{0.2}, RankMean{1, 3}, Quantile{0.4}}) {
      const auto expected = in_float64({value, HUGE_VAL, value, -HUGE_VAL, value}, statistic);
      CHECK(expected.accepts(value));
      CHECK(!expected.accepts(std::nextafter(value, 0)));
    }
  }
}

TEST_CASE("a mean loses nothing to the length of its sum") {
  std::vector<double> values(1 << 20, 0x1p-54);
  values[0] = 1;
  values[1] = -1;
  values[2] = values[3] = 0x1p-53;
  CHECK(in_float64(values, TrimmedMean{0}).value == 0x1p-54);
}

TEST_CASE("the largest and the smallest doubles have a mean") {
  const auto large = in_float64({DBL_MAX, DBL_MAX, DBL_MAX, -DBL_MAX}, TrimmedMean{0});
  CHECK(large.accepts(DBL_MAX / 2));
  CHECK(!large.accepts(DBL_MAX / 2 * (1 + 3e-14)));
  CHECK(in_float64({-DBL_MAX, DBL_MAX}, Median{}).value == 0);
  CHECK(in_float64({std::nextafter(DBL_MAX, 0), DBL_MAX}, Quantile{0.3}).accepts(DBL_MAX));
  const auto small = in_float64({DBL_TRUE_MIN, 3 * DBL_TRUE_MIN, DBL_MIN}, TrimmedMean{0});
  CHECK(std::abs(small.value - DBL_MIN / 3) < 1e-308);
}

TEST_CASE("a residual may be infinite only near or past the largest double") {
  const auto residual = [](double sample, double other) {
    const Array signal = Array::of(DType::float64, {other, sample, other * 3});
    return reference::filter_output({signal.view(), 0, 0}, 1,
                                    {.window = 3, .statistic = RankMean{0, 1}, .residual = true});
  };
  CHECK(!residual(DBL_MAX / 2, -1).accepts(HUGE_VAL));
  CHECK(residual(DBL_MAX, -0x1p969).accepts(HUGE_VAL));
  CHECK(residual(DBL_MAX, -0x1p969).accepts(DBL_MAX));
  CHECK(residual(DBL_MAX, -0x1p1000).accepts(HUGE_VAL));
  CHECK(!residual(DBL_MAX, -0x1p1000).accepts(DBL_MAX));
}

TEST_CASE("a sigma past the largest float32 keeps its exponent") {
  // The baseline is the padding, 0. The median and the MAD of the samples are both 2^-100.
  const Array signal = Array::of(DType::float32, {0, 0x1p-101, 0x1p-100, 0x1p-99, 0x1p50});
  const auto fault = [&](double sigma, const std::vector<std::int64_t>& hits) {
    const FilterOptions zero{.window = 11, .statistic = Quantile{0}, .edge = Edge::constant};
    return reference::outliers_fault(signal.view(), 0, {zero, sigma},
                                     {hits, 0x1p-100, 1.4826F * 0x1p-100F});
  };
  CHECK(fault(0x1p149, {4}) == "");
  CHECK(fault(0x1p150, {}) == "");
  CHECK(fault(DBL_MAX, {4}) == "sample 4 is no hit");
}

TEST_CASE("beside -inf, a residual that may overflow makes m either -inf or NaN") {
  // The baseline is about 0: the mean of the padding and the second sample.
  const Array signal = Array::of(DType::float32, {-HUGE_VAL, FLT_MAX});
  const FilterOptions baseline{
      .window = 3, .statistic = RankMean{1, 2}, .edge = Edge::constant, .fill = -FLT_MAX};
  const auto fault = [&](double m, double s) {
    return reference::outliers_fault(signal.view(), 0, {baseline, 5}, {{}, m, s});
  };
  CHECK(fault(-HUGE_VAL, HUGE_VAL) == "");
  CHECK(fault(NAN, NAN) == "");
  CHECK(fault(0, HUGE_VAL) == "m is wrong");
}

TEST_CASE("a residual that may overflow to an infinite m makes s either infinite or NaN") {
  for (const double sign : {-1.0, 1.0}) {
    const Array signal = Array::of(DType::float32, {sign * HUGE_VAL, sign * FLT_MAX});
    const FilterOptions baseline{.window = 3,
                                 .statistic = sign > 0 ? RankMean{0, 1} : RankMean{1, 2},
                                 .edge = Edge::constant,
                                 .fill = -sign * FLT_MAX};
    const auto fault = [&](double s) {
      return reference::outliers_fault(signal.view(), 0, {baseline, 5}, {{}, sign * HUGE_VAL, s});
    };
    CHECK(fault(HUGE_VAL) == "");
    CHECK(fault(NAN) == "");
    CHECK(fault(1) == "s is wrong");
  }
}

}  // namespace clsift::test
