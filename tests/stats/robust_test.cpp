// The biweight, rows of several axes, NumPy's further methods and many quantiles.
#include <doctest/doctest.h>

#include <cmath>

#include "check.hpp"
#include "reference/statistic.hpp"
#include "support/filter.hpp"

namespace clsift::test {
namespace {

// NaN fills each row up to one length, so that all share their programs.
void expect_biweight(std::vector<Number> row, const Biweight& biweight, double expected,
                     double error = 0) {
  row.resize(8, NAN);
  const Array input = Array::of(DType::float32, row);
  on_each_target([&](const Target& target) {
    for (const std::string variant : {"auto", "sort-whole"}) {
      float result = -1;
      stats(target.context, input.view(), view(&result, {}),
            {biweight, -1, NanRule::omit, variant});
      INFO(variant, " gives ", result, ", not ", expected);
      CHECK(reference::Expected{expected, error * std::abs(expected)}.accepts(result));
    }
  });
}

TEST_CASE("stats: the biweight's kernels run" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    Random random(1);
    const Array input = random_floats({19, 8}, random, {.nans = 0.05, .spikes = 0.05});
    for (const std::string variant : {"sort", "sort-whole"})
      check_stats(target.context, input, {Biweight{5, 3}, -1, NanRule::omit, variant});
    if (kGpuShapes.is_met_by(target))
      check_stats(target.context, input, {Biweight{5, 3}, -1, NanRule::omit, "sort-teams"});
  });
}

TEST_CASE("stats: the biweight is astropy's, whatever the size of a spike or of the data") {
  for (const double spike : {100.0, 1e30, 3e38, HUGE_VAL}) {
    expect_biweight({1, 2, 3, 5, 8, spike}, {}, 3.7372939, 4e-6);
    expect_biweight({-1, -2, -3, -5, -8, -spike}, {5, 100}, -3.6557053, 4e-6);
  }
  for (const double unit : {1e-30, 3e36})
    expect_biweight({unit, 2 * unit, 3 * unit, 5 * unit, 8 * unit, 100 * unit}, {},
                    3.7372939 * unit, 4e-6);
  // Neither c times the MAD nor the first value's distance from the median is a float.
  expect_biweight({-3e38, 1e38, 2e38, 3e38, 3e38}, {}, 2.1217596e38, 4e-6);
}

TEST_CASE("stats: a biweight that cannot move is the median") {
  expect_biweight({1, 7, 7, 7, 9}, {}, 7);
  expect_biweight({1, HUGE_VAL, HUGE_VAL}, {}, HUGE_VAL);
  expect_biweight({-HUGE_VAL, 3, HUGE_VAL}, {}, 3);
  expect_biweight({0, 1, 5, 9}, {0.1, 5}, 3);
  expect_biweight({}, {}, NAN);
}

TEST_CASE("stats: every variant takes several axes and each method") {
  // Two rows, of 10, 20, 40, 80, 160 and a NaN, and their negatives.
  const std::vector<Number> values{40, NAN, 10, -40, -10, NAN, 160, 20, 80, -80, -20, -160};
  const Array input =
      Array::generated(DType::float32, {2, 2, 3}, [&](auto i) { return values[i]; });
  using enum QuantileMethod;
  on_each_target([&](const Target& target) {
    StatsOptions options{.statistic = Quantile{0.25}, .nan = NanRule::omit, .axes = {2, 0}};
    for (const std::string& variant : able_variants(target.context, input, options)) {
      for (const auto& [method, first, second] : {std::tuple{hazen, 17.5, -100.0},
                                                  {weibull, 15, -120},
                                                  {median_unbiased, 50.0 / 3, -320.0 / 3},
                                                  {normal_unbiased, 16.875, -105},
                                                  {interpolated_inverted_cdf, 12.5, -140}}) {
        options.variant = variant;
        options.method = method;
        std::vector<float> found(2);
        stats(target.context, input.view(), view(found, {1, 2, 1}), options);
        INFO(variant, ", method ", static_cast<int>(options.method));
        CHECK(found[0] == doctest::Approx(first));
        CHECK(found[1] == doctest::Approx(second));
      }
    }
  });
}

TEST_CASE("stats: a thousand quantiles in one call") {
  on_each_target([](const Target& target) {
    Random random(2);
    const Array input = random_floats({3, 8}, random, {.nans = 0.1});
    check_stats(target.context, input,
                {.nan = NanRule::omit, .quantiles = draw_quantiles(1000, random)});
  });
}

TEST_CASE("stats: bad axes and parameters are refused by name, and nothing is written") {
  const Context& context = targets().front().context;
  const Array input(DType::float32, {3, 5, 2});
  Array results(DType::float32, {15}), planes(DType::float32, {17, 15});
  const auto refused = [&](const StatsOptions& options, const std::string& argument) {
    check_refused([&] { stats(context, input.view(), results.view(), options); }, argument);
    CHECK(clsift_last_error_argument() == argument);
  };
  for (const double c : {0.0, -1.0, HUGE_VAL, std::nan("")}) refused({Biweight{c}}, "c");
  refused({Biweight{6, 0}}, "steps");
  refused({.axes = {2, -1}}, "axes");
  refused({.axes = {0, -4}}, "axes");
  refused({.method = static_cast<QuantileMethod>(10)}, "method");
  check_refused([&] { stats(context, input.view(), results.view(), {OwnRank{}}); }, "only filter");
  check_refused(
      [&] {
        stats(context, input.view(), results.view(), {.axes = {0, 1}});
      },
      "each of the 2 rows");
  check_refused(
      [&] {
        stats(context, input.view(), results.view(), {.statistic = Biweight{}, .variant = "split"});
      },
      "takes only", Status::unsupported);
  check_refused(
      [&] {
        stats(context, input.view(), planes.view(),
              {.variant = "split", .quantiles = std::vector(17, 0.5)});
      },
      "quantiles", Status::unsupported);
  CHECK((results.untouched() && planes.untouched()));
}

}  // namespace
}  // namespace clsift::test
