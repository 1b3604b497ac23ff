// Results in the input's integer type, from every sliding filter.
#include <doctest/doctest.h>

#include <clsift/filter2d.hpp>
#include <cmath>

#include "support/filter.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

TEST_CASE("a filter keeps an integer type" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    const std::vector<std::int16_t> samples{-32768, 5, 32767, -4, 9};
    std::vector<std::int16_t> result(5);
    filter(target.context, view(samples), view(result), {.window = 3, .variant = "insertion"});
    CHECK(result == std::vector<std::int16_t>{-32768, 5, 5, 9, 9});
  });
}

TEST_CASE("a kept type holds the reference's values, with any options that allow it") {
  const std::vector<std::int64_t> bounds{0, 3, 2, 3, 2, 60};
  const std::vector<FilterOptions> all{
      {.window = 5, .edge = Edge::hold},
      {.window = 6, .statistic = RankMean{1, 1}, .edge = Edge::constant, .fill = 127},
      {.window = 9, .trailing = true, .method = QuantileMethod::lower},
      {.window = 5, .quantiles = {0, 0.25, 1}},
      {.ranges = view(bounds, {3, 2}), .method = QuantileMethod::higher}};
  on_each_target(kRealDevice, [&](const Target& target) {
    Random random(1);
    for (const DType dtype : {DType::uint8, DType::int32}) {
      if (skips_type(target.context, dtype)) continue;
      Array input = Array::with_random_strides(dtype, {3, 60}, random);
      fill_randomly(input, random);
      for (FilterOptions options : all) {
        options.keep_type = true;
        CHECK(filter_output_layout(input.layout(), options).dtype() == dtype);
        for (const Route route : {Route::host, target.has_plans() ? Route::plan : Route::limited})
          check_filter({target.context, route}, input, options, random);
      }
    }
  });
}

TEST_CASE("a type is not kept where a result may be no value of the input") {
  const Context& context = targets().front().context;
  const Array input(DType::uint8, {4, 8});
  Array output(DType::uint8, {4, 8});
  const auto refuses = [&](const FilterOptions& options, const char* words) {
    check_refused([&] { filter(context, input.view(), output.view(), options); }, words);
    CHECK(output.untouched());
  };
  refuses({.window = 4}, "in a window of 4 the result lies between two values");
  refuses({.window = 3, .trailing = true}, "windows differ in size");
  refuses({.window = 3, .statistic = RankMean{1, 1}, .edge = Edge::shrink}, "gives NaN");
  refuses({.window = 3, .statistic = TrimmedMean{0.1}}, "between two values");
  refuses({.window = 3, .statistic = Mad{}}, "the MAD is no value");
  refuses({.window = 3, .residual = true}, "a residual");
  refuses({.window = 3, .ratio = true}, "a ratio");
  refuses({.window = 3, .quantiles = {0.5, 0.3}}, "between two values");
  for (const double fill : {-1.0, 0.5, 256.0, double{NAN}})
    refuses({.window = 3, .edge = Edge::constant, .fill = fill}, "which is no uint8");
  const std::vector<std::int64_t> bounds{0, 3, 3, 3};
  refuses({.ranges = view(bounds, {2, 2}), .method = QuantileMethod::lower}, "only 0 values");

  const std::vector<std::uint8_t> hollow{1, 0, 1};
  const Filter2dOptions beside{
      .edge = Edge::shrink, .method = QuantileMethod::lower, .footprint = view(hollow)};
  check_refused([&] { filter2d(context, input.view(), output.view(), beside); }, "only 0 values");
  check_refused(
      [&] {
        filter2d(context, input.view(), output.view(), {.window = {2, 2}});
      },
      "cannot stay uint8");
  CHECK(output.untouched());
}

TEST_CASE("integers of 64 bits keep their type only where they are seen to be exact") {
  on_each_target(kRealDevice, [](const Target& target) {
    if (skips_type(target.context, DType::int64)) return;
    std::vector<std::int64_t> samples{CLSIFT_MAX_EXACT_INTEGER, 1, -3}, result(3);
    filter(target.context, view(samples), view(result), {.window = 3});
    CHECK(result == std::vector<std::int64_t>{CLSIFT_MAX_EXACT_INTEGER, 1, -3});
    ++samples[0];
    check_refused([&] { filter(target.context, view(samples), view(result), {.window = 3}); },
                  "past 2^53");
    if (!target.has_plans()) return;
    check_refused(
        [&] {
          FilterPlan(target.context, view(samples).layout(), {.window = 3, .keep_type = true});
        },
        "only a call on host memory", Status::unsupported);
  });
}
