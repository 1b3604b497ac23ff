// Wrong calls get a message that names the cause, and write nothing.
#include <doctest/doctest.h>

#include <cmath>

#include "cases.hpp"

namespace clsift::test {

TEST_CASE("detect refuses wrong calls") {
  const Context& context = targets().front().context;
  const Array input(DType::float32, {3, 20});
  Array flags(DType::uint8, {3});
  const auto refused = [&](const DetectOptions& options, const std::string& words,
                           const RowThresholds<ConstView>& by_row = {},
                           Status status = Status::invalid_argument) {
    check_refused([&] { detect(context, input.view(), flags.view(), options, by_row); }, words,
                  status);
    CHECK(flags.untouched());
  };
  const Array two = Array::of(DType::float32, {1, 2});
  const Array with_nan = Array::of(DType::float64, {1, 2, NAN});
  refused({}, "there is no threshold");
  refused({.above = std::nan("")}, "above is NaN");
  refused({.above = 1, .below = std::nan("")}, "below is NaN");
  refused({}, "below is NaN for row 2", {.below = with_nan.view()});
  refused({}, "each of the 3 rows", {.above = two.view()});
  refused({.above = 1}, "above is given both", {.above = with_nan.view()});
  refused({.above = 1, .axis = 2}, "axis is 2");
  refused({.above = 1, .axis = 0}, "each of the 20 rows");
  refused({.above = 1, .output = Output::count}, "it must be int64");
  refused({.above = 1, .output = Output::hits}, "[capacity][2]");
  refused({.above = 1, .output = static_cast<Output>(9)}, "output is 9");
  refused({.above = 1, .output = Output::first, .carry_flags = true}, "carry_flags");
  refused({.above = 1, .variant = "fast"}, "variant is \"fast\"");
  refused({.above = 1, .variant = "max"}, "assume_finite", {}, Status::unsupported);

  Array bytes(DType::uint8, {3, 1});
  check_refused(
      [&] {
        detect(context, bytes.view(), View(bytes.view().data(), flags.layout()), {.above = 1});
      },
      "output overlaps input");
}

TEST_CASE("detect's C functions refuse what the C++ layer cannot send") {
  const Context& context = targets().front().context;
  const Array input(DType::float32, {3, 20});
  Array list(DType::int64, {4, 2});
  const DetectOptions given{.above = 1, .output = Output::hits};
  clsift_detect_options options = detail::to_c(given);
  const ConstView in = input.view();
  const View out = list.view();
  const auto refused = [&](const clsift_array* values, const std::string& words) {
    check_refused(
        [&] {
          detail::check(
              clsift_detect(context.get(), values, nullptr, nullptr, out.get(), &options, nullptr));
        },
        words);
  };
  refused(nullptr, "input is null");
  refused(in.get(), "report is null");
  options.above.dtype = CLSIFT_INT8;
  refused(in.get(), "above has the dtype");
  CHECK(list.untouched());
}

TEST_CASE("a plan of detect refuses a buffer for an array that it lacks") {
  const Context& context = targets().front().context;
  const Layout input(DType::float32, {3, 20});
  const DetectPlan plan(context, input, Layout(DType::int64, {4, 2}),
                        {.above = 1, .below = 0, .output = Output::hits});
  const Buffer values(context, input.bytes());
  const Buffer list(context, 64);
  const Buffer total(context, 8);
  const Buffer workspace(context, plan.workspace_bytes());
  const DetectBuffers buffers{.input = values, .above = values, .output = list, .total = total};
  check_refused([&] { plan.enqueue(context.queue(), buffers, workspace); }, "no such array");
}

}  // namespace clsift::test
