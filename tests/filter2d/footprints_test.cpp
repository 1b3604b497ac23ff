// Footprints with holes, and volumes: known results, limits, pieces and refusals.
#include <doctest/doctest.h>

#include <cmath>

#include "filter2d/table.hpp"
#include "support/filter2d.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

TEST_CASE("a footprint lies as it is written, and is not mirrored") {
  const std::vector<std::uint8_t> corner{1, 1, 0, 1, 0, 0}, guarded{1, 0, 0, 0, 1};
  const std::vector<float> image{1, 2, 3, 40, 50, 60, 7, 8, 9};
  on_each_target([&](const Target& target) {
    std::vector<float> result(2);
    filter2d(target.context, view(image, {3, 3}), view(result, {2, 1}),
             {.edge = Edge::valid, .footprint = view(corner, {2, 3})});
    CHECK(result == std::vector<float>{2, 40});
    result.resize(9);
    filter2d(target.context, view(image), view(result),
             {.edge = Edge::shrink, .footprint = view(guarded)});
    CHECK(result == std::vector<float>{3, 40, 25.5, 31, 5, 24, 29.5, 60, 7});
  });
}

TEST_CASE("the largest footprints are counted without overflow") {
  Random random(1);
  const Array volume = random_floats({32, 33, 34}, random, {.nans = 0.0001});
  const Array image = random_floats({257, 258}, random, {.nans = 0.0001});
  const Array ring = ball(2, CLSIFT_MAX_WINDOW_SIDE / 2, 76);
  constexpr std::int64_t kSide = CLSIFT_MAX_VOLUME_SIDE;
  on_each_target([&](const Target& target) {
    for (const double quantile : {0.0, 0.5, 1.0}) {
      check_filter3d(target.context, volume,
                     {.window = {kSide, kSide, kSide},
                      .statistic = Quantile{quantile},
                      .edge = Edge::valid,
                      .nan = NanRule::omit});
      check_filter2d(target.context, image,
                     {.statistic = Quantile{quantile},
                      .edge = Edge::valid,
                      .nan = NanRule::omit,
                      .footprint = ring.view()});
    }
  });
}

TEST_CASE("a volume of several tiles is right where it is smooth, and where it has gaps") {
  Random random(2);
  Array volume = Array::generated(DType::float32, {19, 40, 37}, [&](std::int64_t i) {
    return i % 37 < 20 ? static_cast<double>(i) : random.unit();
  });
  for (const std::int64_t place : {0, 8 * 1480 + 31 * 37 + 16, 19 * 1480 - 1})
    volume.set(place, NAN);
  on_each_target([&](const Target& target) {
    for (const char* variant : {"network", "general"}) {
      check_filter3d(
          target.context, volume,
          {.window = {3, 3, 3}, .nan = NanRule::omit, .min_count = 2, .variant = variant});
    }
  });
}

TEST_CASE("a volume splits along all three axes, with every edge") {
  const Array cells = ball(3, 1);
  on_each_target([&](const Target& target) {
    Random random(3);
    const Array input = random_floats({9, 20, 30}, random, {.nans = 0.01});
    // Less than one window's slices, or than its rows of the whole width.
    constexpr std::int64_t kBytes = 1000;
    const ScopedMemoryLimit limit(target.context, kBytes);
    for (int edge = CLSIFT_EDGE_REFLECT; edge <= CLSIFT_EDGE_VALID; ++edge) {
      const Report report = check_filter3d(target.context, input,
                                           {.before = {{2, 0, 1}},
                                            .edge = static_cast<Edge>(edge),
                                            .residual = true,
                                            .variant = "insertion",
                                            .footprint = cells.view()});
      CHECK(report.pieces > 30);
      CHECK(report.device_bytes <= kBytes);
    }
  });
}

TEST_CASE("a smaller piece never needs a larger workspace") {
  const Array cells = Array::generated(DType::uint8, {18, 1}, [](std::int64_t i) { return i % 2; });
  const Filter2dOptions options{.variant = "general-walk", .footprint = cells.view()};
  const core::Runtime& runtime = runtime_of(targets().front().context);
  const Layout image(DType::float32, {256, 25});
  core::filter2d::Job job =
      core::filter2d::make_job({image.get(), image.get()}, detail::to_c(options));
  const auto kernels = core::filter2d::choose_kernels(runtime, job, core::Use::call);
  const auto bytes_for = [&](std::int64_t height, std::int64_t width) {
    job.layouts[core::filter2d::kOutput]->extent(0) = height;
    job.layouts[core::filter2d::kOutput]->extent(1) = width;
    return kernels.first.make(runtime, job)->workspace().bytes();
  };
  for (std::int64_t height = 1; height < 70; ++height) {
    for (std::int64_t width = 1; width < 25; ++width)
      REQUIRE(bytes_for(height, width) <=
              std::min(bytes_for(height + 1, width), bytes_for(height, width + 1)));
  }
}

TEST_CASE("a wrong footprint is refused, and nothing is written") {
  const Context& context = targets().front().context;
  const Array input(DType::float32, {3, 3});
  Array output(DType::float32, {3, 3});
  const auto refuses = [&](const Filter3dOptions& options, const char* words) {
    check_refused([&] { filter3d(context, input.view(), output.view(), options); }, words);
    CHECK(output.untouched());
  };
  std::vector<std::uint8_t> cells(std::size_t{256} * 256);
  refuses({.footprint = view(cells.data(), {3, 3})}, "footprint is empty: none of its cells");
  refuses({.footprint = view(cells.data(), {3, 0})}, "footprint is empty: its shape is 3x0");
  std::fill(cells.begin() + 1, cells.end(), 1);
  refuses({.footprint = view(cells, {256, 256})},
          "footprint is 256x256; each side must be 1 to 255");
  refuses({.footprint = view(cells.data(), {2, 2, 32})}, "each side must be 1 to 31");
  refuses({.footprint = view(cells.data(), {2048})}, "each side must be 1 to 2047");
  refuses({.footprint = view(cells.data(), {200, 200})}, "39999 true cells");
  refuses({.footprint = view(cells.data(), {2, 2, 2, 2})}, "footprint has 4 dimensions");
  refuses({.footprint = view(cells.data(), {2, 2, 2})},
          "input has 2 dimensions, but the footprint");
  refuses({.footprint = input.view()}, "footprint has the type float32");
  refuses({.window = {1, 3, 3}, .footprint = view(cells.data(), {3, 3})}, "both set");
  refuses({.min_count = 9, .footprint = view(cells.data(), {3, 3})}, "0 to the window, 8");
  refuses({.window = {32, 2, 2}}, "window is 32x2x2; each side must be 1 to 31");
}
