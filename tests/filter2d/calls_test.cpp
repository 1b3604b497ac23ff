// Known results, pieces and refusals.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "support/filter2d.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

Array three_by_three() {
  const std::vector<Number> values{1, 2, 3, 4, 90, 6, 7, 8, NAN};
  return Array::generated(DType::float32, {3, 3}, [&](std::int64_t i) { return values[i]; });
}

std::vector<Number> filtered(const Context& context, const Filter2dOptions& options) {
  const Array input = three_by_three();
  Array output(filter2d_output_layout(input.layout(), options));
  filter2d(context, input.view(), output.view(), options);
  return output.values();
}

}  // namespace

TEST_CASE("small images give the results that the definition does") {
  using Values = std::vector<Number>;
  on_each_target([](const Target& target) {
    Filter2dOptions options{.window = {2, 2}, .edge = Edge::valid, .nan = NanRule::omit};
    CHECK(filtered(target.context, options) == Values{3, 4.5, 7.5, 8});
    options.residual = true;
    options.before = {0, 0};
    CHECK(filtered(target.context, options) == Values{-2, -2.5, -3.5, 82});
    options = {.window = {3, 2}, .edge = Edge::valid, .nan = NanRule::omit};
    CHECK(filtered(target.context, options) == Values{5.5, 6});
    options.axes = {1, 0};
    CHECK(filtered(target.context, options) == Values{3.5, 7});
    options = {.window = {3, 3}, .edge = Edge::shrink, .nan = NanRule::omit};
    CHECK(filtered(target.context, options) == Values{3, 3.5, 4.5, 5.5, 5, 6, 7.5, 7, 8});
  });
}

TEST_CASE("an image splits along both axes, with every edge") {
  on_each_target([](const Target& target) {
    Random random(1);
    const Array input = random_floats({2, 60, 400}, random, {.nans = 0.01});
    // Less than one window's rows of the whole width.
    constexpr std::int64_t kBytes = 10'000;
    const ScopedMemoryLimit limit(target.context, kBytes);
    for (int edge = CLSIFT_EDGE_REFLECT; edge <= CLSIFT_EDGE_VALID; ++edge) {
      const Report report = check_filter2d(target.context, input,
                                           {.window = {7, 4},
                                            .before = {{5, 0}},
                                            .edge = static_cast<Edge>(edge),
                                            .nan = NanRule::omit,
                                            .residual = true,
                                            .variant = "insertion"});
      CHECK(report.pieces > 30);
      CHECK(report.device_bytes <= kBytes);
    }
  });
}

TEST_CASE("a window of one row or column goes to filter, and may be longer") {
  on_each_target([](const Target& target) {
    Random random(2);
    const Array input = random_floats({30, 40}, random);
    for (const auto window : {std::array<std::int64_t, 2>{1, 300}, {5, 1}, {1, 1}}) {
      const Report report =
          check_filter2d(target.context, input, {.window = window, .variant = "general-bitsets"});
      CHECK(report.variant == "general");
      CHECK(report.kernel != "general-bitsets");
    }
  });
}

TEST_CASE("an image of over 2^32 pixels" * doctest::test_suite("large")) {
  // The period is odd, so that an index that wraps meets other samples.
  constexpr std::int64_t kPeriod = 7, kHeight = 9400 * kPeriod, kWidth = 65'537;
  const Filter2dOptions options{.window = {3, 3}, .edge = Edge::wrap};
  Random random(3);
  Array period(DType::uint8, {kPeriod, kWidth}), expected(DType::float32, {kPeriod, kWidth});
  fill_randomly(period, random);
  std::vector<std::uint8_t> image(kHeight * kWidth);
  for (std::int64_t start = 0; start < std::ssize(image); start += period.size())
    std::memcpy(&image[start], period.view().data(), period.size());
  std::vector<float> result(image.size());
  on_each_target(kRealDevice, [&](const Target& target) {
    check_footprint(target.context, period, expected, options);
    std::ranges::fill(result, -1.0F);
    filter2d(target.context, view(image, {kHeight, kWidth}), view(result, {kHeight, kWidth}),
             options);
    const auto* const right = static_cast<const float*>(expected.view().data());
    for (std::int64_t start = 0; start < std::ssize(result); start += period.size())
      REQUIRE(std::equal(right, right + period.size(), result.begin() + start));
  });
}

TEST_CASE("wrong options are refused, and nothing is written") {
  const Context& context = targets().front().context;
  const Array input = three_by_three();
  Array output(DType::float32, {3, 3});
  const auto refuses = [&](const Filter2dOptions& options, const char* words,
                           Status status = Status::invalid_argument) {
    check_refused([&] { filter2d(context, input.view(), output.view(), options); }, words, status);
    CHECK(output.untouched());
  };
  refuses({.window = {256, 3}}, "window is 256x3; each side must be 1 to 255");
  refuses({.window = {3, 0}}, "window is 3x0");
  refuses({.window = {1, CLSIFT_MAX_WINDOW + 1}}, "or to 1048576 if the other is 1");
  refuses({.window = {3, 3}, .axes = {1, -1}}, "the same axis twice");
  refuses({.window = {3, 3}, .axes = {0, 2}}, "input has 2 dimensions");
  refuses({.window = {3, 3}, .statistic = RankMean{2, 4}}, "ranks are 2-4, a range");
  refuses({.window = {3, 3}, .statistic = RankMean{9, 9}}, "within 0-8");
  refuses({.window = {1, 3}, .statistic = TrimmedMean{0.1}}, "a trimmed mean");
  refuses({.window = {3, 3}, .statistic = Mad{}}, "the MAD");
  refuses({.window = {3, 3}, .statistic = Biweight{}}, "biweight");
  refuses({.window = {3, 3}, .statistic = OwnRank{}}, "own rank");
  refuses({.window = {3, 3}, .before = {{0, 3}}}, "before is 0x3");
  refuses({.window = {3, 1}, .edge = Edge::hold}, "edge is hold");
  refuses({.window = {2, 4}, .edge = Edge::valid}, "larger than the images of 3x3");
  refuses({.window = {2, 2}, .edge = Edge::valid}, "it must be 2x2");
  refuses({.window = {3, 3}, .min_count = 10}, "min_count is 10");
  refuses({.window = {31, 31}, .variant = "network"}, "values, not 961", Status::unsupported);
  check_refused(
      [] {
        filter2d_output_layout({DType::float32, {9}}, {.window = {3, 3}});
      },
      "input has 1 dimension, but the window 3x3 needs at least 2");
}
