// The references of clipping, the biweight and NumPy's further methods: they take the known answers
// of astropy and NumPy, and are tight on ordinary data.
#include <doctest/doctest.h>

#include <cfloat>
#include <cmath>

#include "reference/clip.hpp"
#include "reference/statistic.hpp"
#include "reference/whole_rows.hpp"
#include "support/array.hpp"

namespace clsift::test {
namespace {

using reference::ClippedRow, reference::Expected, reference::statistic_of;
using Doubles = std::vector<double>;

Doubles noisy_row(DType dtype, std::int64_t length, Random& random) {
  Array row(dtype, {length});
  fill_with_noise(row, random);
  return reference::WholeRows(row.layout(), std::vector{0}).values(row.view().data(), 0);
}

}  // namespace

TEST_CASE("a row of several axes has the values along them all") {
  const Array array = Array::generated(DType::int16, {2, 3, 2}, [](std::int64_t i) { return i; });
  const reference::WholeRows rows(array.layout(), std::vector{-1, 0});
  CHECK(rows.shape() == Extents{3});
  CHECK(rows.values(array.view().data(), 1) == Doubles{2, 3, 8, 9});
}

TEST_CASE("the further methods give NumPy's quantiles, exactly where their rank is exact") {
  using enum QuantileMethod;
  for (const auto& [method, value] : {std::pair{hazen, 80.0},
                                      {weibull, 96},
                                      {median_unbiased, 256.0 / 3},
                                      {normal_unbiased, 84},
                                      {interpolated_inverted_cdf, 60}}) {
    const auto at = [method = method](double fraction) {
      return statistic_of({10, 20, 40, 80, 160}, Quantile{fraction}, {}, DType::float64, method);
    };
    CHECK(at(0.7).accepts(value));
    CHECK(at(0.7).tolerance < 1e-11);
    for (const double fraction : {0.0, 0.05, 1.0}) CHECK(at(fraction).tolerance == 0);
    if (method != interpolated_inverted_cdf) CHECK((at(0.5).value == 40 && at(0.5).tolerance == 0));
  }
}

TEST_CASE("the biweight is astropy's, at any scale") {
  for (const double unit : {1.0, 1e-280, 1e306}) {
    Doubles values{1, 2, 3, 5, 8, 100};
    for (double& value : values) value *= unit;
    const Expected one_step = statistic_of(values, Biweight{}, {}, DType::float64);
    CHECK(one_step.accepts(3.737293867156515 * unit));
    CHECK(!one_step.accepts(3.737294 * unit));
    CHECK(statistic_of(values, Biweight{5, 100}, {}, DType::float64).value / unit ==
          doctest::Approx(3.6557053).epsilon(1e-6));
  }
  CHECK(statistic_of({1, 7, 7, 7, 9}, Biweight{}, {}, DType::float32).tolerance == 0);
}

TEST_CASE("on ordinary data the biweight's tolerance is tight") {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const Doubles row = noisy_row(DType::float32, random.between(10, 200), random);
    const auto of = [&](const Statistic& statistic) {
      return statistic_of(row, statistic, NanRule::omit, DType::float32);
    };
    const Expected location = of(Biweight{6, random.one_of({1, 100})});
    CHECK(location.tolerance < 1e-5 * std::abs(location.value) + 3e-5 * of(Mad{}).value);
  }
}

TEST_CASE("ordinary rows have one right set of survivors") {
  Random random(2);
  int uncertain = 0;
  for (int round = 0; round < 2000; ++round) {
    const ClippedRow row(noisy_row(DType::float32, random.between(1, 200), random),
                         {.spread = round % 2 == 0 ? Spread::std : Spread::mad}, DType::float32);
    CHECK(!row.is_in_doubt());
    uncertain += row.is_certain() ? 0 : 1;
  }
  CHECK(uncertain < 20);
}

TEST_CASE("a value on a bound may fall on either side, but all results must agree") {
  // The mean is 0 and the deviation 1, so the bounds are -2 and 2.
  const ClippedRow row({-2, 0, 0, 0, 0, 0, 0, 2}, {.sigma = 2, .rounds = 1}, DType::float32);
  CHECK(row.fault({.mean = Doubles{0}, .count = Doubles{8}, .high = Doubles{2}}) == "");
  CHECK(row.fault({.mean = Doubles{-2.0 / 7}, .count = Doubles{7}, .high = Doubles{0}}) == "");
  CHECK(row.fault({.mean = Doubles{0}, .count = Doubles{7}}) != "");
  CHECK(row.fault({.count = Doubles{8}, .mask = Doubles{1, 0, 0, 0, 0, 0, 0, 0}}) != "");
  CHECK(row.fault({.count = Doubles{5}}) != "");
}

TEST_CASE("equal values on a bound with no spread survive, and the largest doubles are clipped") {
  const ClippedRow equal({7, 7, 7, 8, NAN}, {.spread = Spread::mad}, DType::float32);
  CHECK(equal.is_certain());
  CHECK(equal.fault({.std = Doubles{0}, .mask = Doubles{0, 0, 0, 1, 1}}) == "");
  const ClippedRow large({DBL_MAX, -DBL_MAX, -DBL_MAX / 2, -DBL_MAX, -DBL_MAX / 2}, {.sigma = 1.9},
                         DType::float64);
  CHECK(large.is_certain());
  CHECK(large.fault({.mean = Doubles{-0.75 * DBL_MAX}, .std = Doubles{DBL_MAX / 4}}) == "");
}

}  // namespace clsift::test
