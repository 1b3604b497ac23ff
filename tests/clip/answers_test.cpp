// Known answers, and data that random jobs would rarely meet, on each kernel.
#include <doctest/doctest.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "check.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

using Values = std::vector<Number>;

std::vector<std::string> kernels_of(const Target& target) {
  if (kVectorCpu.is_met_by(target)) return {"sort-lanes", "sort-whole"};
  // llvmpipe, which the library refuses, miscompiles rounds that differ between work-items.
  if (is_unsound(target)) return {"sort-teams", "sort-whole"};
  return {"sort-items", "sort-teams", "sort-whole"};
}

// NaN fills each row up to one length, so that all share their programs.
Array row_of(Values values, DType dtype = DType::float32) {
  values.resize(12, NAN);
  return Array::of(dtype, values);
}

void on_each_kernel(const Array& input, ClipOptions options,
                    const std::function<void(const Clipped&)>& check) {
  on_each_target([&](const Target& target) {
    if (skips_type(target.context, input.layout().dtype())) return;
    for (const std::string& kernel : kernels_of(target)) {
      INFO(kernel);
      options.variant = kernel;
      check(check_clip(target.context, input, options));
    }
  });
}

void expect_survivors(const Values& row, const ClipOptions& options, int count, double low,
                      double high) {
  on_each_kernel(row_of(row), options, [&](const Clipped& found) {
    CHECK(found.count->get(0) == count);
    CHECK(found.low->get(0) == low);
    CHECK(found.high->get(0) == high);
  });
}

bool is_near(const std::optional<Array>& result, double expected) {
  return std::abs(static_cast<double>(result->get(0)) / expected - 1) < 4e-6;
}

TEST_CASE("clip: each kernel file runs" * doctest::test_suite("smoke")) {
  Random random(1);
  const Array input =
      random_floats({12, 19}, random, {.nans = 0.05, .infinities = 0.02, .spikes = 0.05});
  for (const Spread spread : {Spread::std, Spread::mad}) {
    on_each_kernel(input, {.sigma = 1.5, .spread = spread, .axis = 0}, [](const Clipped& found) {
      CHECK(std::ranges::count(found.mask->values(), Number(1)) > 19);
    });
  }
}

TEST_CASE("clip: a row of two axes is gathered for the long sort" * doctest::test_suite("smoke")) {
  Random random(2);
  const Array input = random_floats({3, 2, 4}, random, {.nans = 0.05, .spikes = 0.05});
  on_each_target([&](const Target& target) {
    check_clip(target.context, input, {.sigma = 1.5, .axes = {0, 2}, .variant = "sort-whole"});
  });
}

TEST_CASE("clip: a spike of any size leaves no trace") {
  for (const double spike : {100.0, 1e30, -3e38}) {
    for (const Spread spread : {Spread::std, Spread::mad}) {
      on_each_kernel(row_of({2, 4, 4, spike, 4, 5, 5, 7, 9, INFINITY}),
                     {.sigma = spread == Spread::std ? 3.0 : 4.0, .spread = spread},
                     [](const Clipped& found) {
                       CHECK(is_near(found.mean, 5));
                       CHECK(is_near(found.std, 2));
                       CHECK(found.median->get(0) == 4.5);
                       CHECK(found.mask->values() == Values{0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1});
                     });
    }
  }
}

TEST_CASE("clip: the squares of tiny and of huge values are not lost") {
  const std::pair<DType, double> kinds[]{{DType::float32, 1e-30},
                                         {DType::float32, 3e36},
                                         {DType::float64, 1e-280},
                                         {DType::float64, 1e306}};
  for (const auto& [dtype, unit] : kinds) {
    Values row;
    for (const double value : {2, 4, 4, -100, 4, 5, 5, 7, 9}) row.emplace_back(value * unit);
    on_each_kernel(row_of(row, dtype), {}, [unit = unit](const Clipped& found) {
      CHECK(found.count->get(0) == 8);
      CHECK(is_near(found.mean, 5 * unit));
      CHECK(is_near(found.std, 2 * unit));
    });
  }
  for (const Spread spread : {Spread::std, Spread::mad}) {
    on_each_kernel(row_of({FLT_MAX, -FLT_MAX, FLT_MAX, -FLT_MAX}), {.spread = spread},
                   [](const Clipped& found) { CHECK(is_near(found.std, FLT_MAX)); });
  }
}

TEST_CASE("clip: each round drops more, up to the limit") {
  const Values row{1, 2, 3, 4, 5, 6, 7, 100, 10'000, 1'000'000};
  expect_survivors(row, {.rounds = 1}, 9, 1, 10'000);
  expect_survivors(row, {.rounds = 2}, 8, 1, 100);
  expect_survivors(row, {.rounds = 0}, 7, 1, 7);
}

TEST_CASE("clip: each side has its own sigma") {
  const Values row{-9, -1, -1, 0, 0, 1, 1, 9};
  expect_survivors(row, {.sigma_low = 1.5, .rounds = 1}, 7, -1, 9);
  expect_survivors(row, {.sigma_high = 1.5, .rounds = 1}, 7, -9, 1);
}

TEST_CASE("clip: a value that was dropped comes back if the last bounds hold it") {
  // The first round keeps -0.9 to 16.9, and the second -3.01 to 17.01.
  const Values row{0, 1, 6, 8, 11, 12, 17};
  expect_survivors(row, {.sigma = 1.5, .rounds = 1, .spread = Spread::mad}, 6, 0, 12);
  expect_survivors(row, {.sigma = 1.5, .rounds = 2, .spread = Spread::mad}, 7, 0, 17);
}

TEST_CASE("clip: with a spread of 0, the equal values survive") {
  expect_survivors({0.1F, 0.1F, 0.1F, 0.1F, 0.1F, 0.1F, 0.1F}, {.center = Center::mean}, 7, 0.1F,
                   0.1F);
  expect_survivors({7, 7, 8, 7, 6}, {.spread = Spread::mad}, 3, 7, 7);
  expect_survivors({0.0, -0.0, 1}, {.spread = Spread::mad}, 2, 0, 0);
  expect_survivors({-3}, {}, 1, -3, -3);
}

TEST_CASE("clip: with no survivor, all but the count are NaN") {
  for (const Values& row : {Values{INFINITY, -INFINITY}, Values{1, 2}}) {
    on_each_kernel(row_of(row), {.sigma = 0.5}, [](const Clipped& found) {
      CHECK(found.count->get(0) == 0);
      for (const auto& result : {found.mean, found.median, found.std, found.low, found.high})
        CHECK(result->get(0).is_nan());
      CHECK(found.mask->values() == Values(12, 1));
    });
  }
}

TEST_CASE("clip: the boxes of an image are rows of two axes") {
  // Boxes of 3 by 4 pixels. Each has its own level, and one star.
  const Array image = Array::generated(DType::float32, {2, 3, 5, 4}, [](std::int64_t i) {
    const std::int64_t box = i / 60 * 5 + i / 4 % 5, pixel = i / 20 % 3 * 4 + i % 4;
    return pixel == box ? 1000 : box;
  });
  on_each_kernel(image, {.axes = {1, -1}}, [](const Clipped& found) {
    CHECK(found.mean->values() == Values{0, 1, 2, 3, 4, 5, 6, 7, 8, 9});
    CHECK(found.count->values() == Values(10, 11));
  });
}

}  // namespace
}  // namespace clsift::test
