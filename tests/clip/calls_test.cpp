// Empty arrays, the memory limit, and bad input.
#include <doctest/doctest.h>

#include <cmath>

#include "check.hpp"
#include "reference/clip.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

TEST_CASE("clip: there may be no rows, or rows of no values") {
  on_each_target([](const Target& target) {
    for (const Route route : {Route::host, Route::plan}) {
      CHECK(check_clip({target.context, route}, Array(DType::float32, {0, 12}), {}).mean->size() ==
            0);
      CHECK(
          check_clip({target.context, route}, Array(DType::float32, {2, 0}), {}).count->values() ==
          std::vector<Number>{0, 0});
    }
  });
}

TEST_CASE("clip: a row that does not fit the memory limit is refused") {
  on_each_target([](const Target& target) {
    const ScopedMemoryLimit limit(target.context, 40'000);
    const Array input(DType::float32, {2, 20'000});
    check_refused([&] { check_clip(target.context, input, {}); }, "one row needs");
  });
}

TEST_CASE("clip: bad input is refused by name, and nothing is written") {
  const Context& context = targets().front().context;
  Array input(DType::float32, {3, 5, 2});
  Clipped results = all_clip_results(input, {});
  const auto refused = [&](const ClipOptions& options, const std::string& argument) {
    check_refused([&] { clip(context, input.view(), views_of(results), options); }, argument);
    CHECK(clsift_last_error_argument() == argument);
  };
  for (const double sigma : {0.0, -1.0, HUGE_VAL, std::nan("")}) {
    refused({.sigma = sigma}, "sigma");
    refused({.sigma_low = sigma}, "sigma_low");
    refused({.sigma_high = sigma}, "sigma_high");
  }
  refused({.rounds = -1}, "rounds");
  refused({.center = static_cast<Center>(2)}, "center");
  refused({.spread = static_cast<Spread>(-1)}, "spread");
  refused({.axis = 3}, "axis");
  refused({.axes = {0, 3}}, "axes");
  refused({.axes = {2, -1}}, "axes");
  refused({.variant = "quick"}, "variant");

  const auto refused_arrays = [&](const ClipResults<View>& views, const std::string& words) {
    check_refused([&] { clip(context, input.view(), views); }, words);
  };
  refused_arrays({}, "result");
  refused_arrays({.count = results.mean->view()}, "int64");
  refused_arrays({.low = results.count->view()}, "float32");
  refused_arrays({.mask = Array(DType::uint8, {3, 5}).view()}, "mask");
  refused_arrays({.std = Array(DType::float32, {5, 3}).view()}, "std");
  refused_arrays({.mean = results.mean->view(), .median = results.mean->view()}, "overlap");
  refused_arrays({.mask = View(input.view().data(), results.mask->layout())}, "overlap");
  reference::for_each_clip_result([](auto, const auto& result) { CHECK(result->untouched()); },
                                  results);
  CHECK(input.untouched());
}

}  // namespace
}  // namespace clsift::test
