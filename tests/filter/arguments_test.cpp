#include <doctest/doctest.h>

#include <cmath>

#include "support/filter.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

TEST_CASE("wrong options are refused by name, and nothing is written") {
  const Context& context = targets().front().context;
  const Array input(DType::float32, {3, 10});
  Array output(DType::float32, {3, 10});
  const auto refuses = [&](const FilterOptions& options, const char* words,
                           Status status = Status::invalid_argument) {
    check_refused([&] { filter(context, input.view(), output.view(), options); }, words, status);
    check_refused([&] { FilterPlan(context, input.layout(), output.layout(), options); }, words,
                  status);
  };
  refuses({.window = 0}, "window is 0");
  refuses({.window = CLSIFT_MAX_WINDOW + 1}, "1 to 1048576");
  refuses({.window = 3, .statistic = TrimmedMean{0.5}}, "trim is 0.5");
  refuses({.window = 3, .statistic = TrimmedMean{NAN}}, "trim is nan");
  refuses({.window = 3, .statistic = Quantile{-0.1}}, "quantile is -0.1");
  refuses({.window = 3, .statistic = RankMean{1, 3}}, "ranks are 1-3");
  refuses({.window = 3, .statistic = RankMean{2, 1}}, "ranks are 2-1");
  refuses({.window = 3, .axis = 2}, "axis is 2");
  refuses({.window = 3, .before = 3}, "before is 3");
  refuses({.window = 3, .before = 1, .trailing = true}, "before and trailing");
  refuses({.window = 3, .min_count = 4}, "min_count is 4");
  refuses({.window = 11, .edge = Edge::valid}, "longer than the signal");
  refuses({.window = 11, .edge = Edge::hold}, "longer than the signal");
  refuses({.window = 3, .edge = Edge::valid}, "it must be 3x8");
  refuses({.window = 3, .variant = "quick"}, "insertion, network, general");
  refuses({.window = 999, .variant = "network"}, "not 999", Status::unsupported);
  refuses({.window = 999, .variant = "insertion"}, "not 999", Status::unsupported);
  CHECK(output.untouched());
}

TEST_CASE("wrong arrays are refused") {
  const Context& context = targets().front().context;
  std::vector<float> data(40);
  std::vector<double> wide(20);
  const auto refuses = [&](const View& output, const char* words) {
    check_refused([&] { filter(context, view(data, {2, 10}), output, {.window = 3}); }, words);
  };
  refuses(view(data.data() + 20, {10, 2}), "output has the shape 10x2; it must be 2x10");
  refuses(view(wide, {2, 10}), "it must be float32");
  refuses(view(data, {2, 10}), "output overlaps input");
  refuses(view(data.data() + 19, {2, 10}), "output overlaps input");
  refuses(view(data.data() + 20, {2, 10}, {0, 1}), "overlap itself");
}

TEST_CASE("a device without float64 says so") {
  const Context context = targets().front().new_context({}, "no_float64");
  const Array input(DType::int32, {10});
  Array output(DType::float64, {10});
  check_refused([&] { filter(context, input.view(), output.view(), {.window = 3}); },
                "needs float64", Status::unsupported);
}

TEST_CASE("no signals, or no samples, give an empty result") {
  on_each_target([](const Target& target) {
    Random random(1);
    for (const Extents& shape : {Extents{0, 5}, Extents{5, 0}}) {
      const Array input(DType::float32, shape);
      CHECK(check_filter(target.context, input, {.window = 3}, random).pieces == 0);
      check_filter({target.context, Route::plan}, input, {.window = 3}, random);
    }
  });
}
