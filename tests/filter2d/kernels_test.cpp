// Each kernel, and the data that takes it down its rarer paths. The differential run has the random
// jobs.
#include <doctest/doctest.h>

#include <cmath>

#include "support/filter2d.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

template <class Value>
Array image_of(std::int64_t height, std::int64_t width, Value value_at) {
  return Array::generated(DType::float32, {height, width}, [&](std::int64_t i) {
    const std::int64_t row = i / width;
    return static_cast<double>(value_at(static_cast<double>(row), static_cast<double>(i % width)));
  });
}

}  // namespace

TEST_CASE("the kernels of filter2d run" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    const ScopedTuning small_tiles(target.context, "filter2d", {{"general.tile", "32"}});
    Random random(1);
    const Array input =
        random_floats({6, 35}, random, {.nans = 0.01, .infinities = 0.05, .ties = 0.2});
    for (const char* variant : {"insertion", "network", "general", "general-bitsets"}) {
      for (const NanRule nan : {NanRule::propagate, NanRule::omit})
        check_filter2d(target.context, input, {.window = {3, 3}, .nan = nan, .variant = variant});
    }
  });
}

TEST_CASE("the kernels for footprints and volumes run" * doctest::test_suite("smoke")) {
  const Array cells = ball(3, 1);
  on_each_target([&](const Target& target) {
    const ScopedTuning small_tiles(target.context, "filter2d", {{"general.tile", "32"}});
    Random random(6);
    const Array input = random_floats({3, 4, 9}, random, {.nans = 0.05, .ties = 0.2});
    for (const char* variant : {"network", "general", "general-walk"}) {
      // llvmpipe, which the library refuses, takes minutes to compile the walk of a CPU.
      if (is_unsound(target) && variant == std::string_view("general-walk")) continue;
      check_filter3d(target.context, input,
                     {.nan = NanRule::omit, .variant = variant, .footprint = cells.view()});
    }
    Array bytes(DType::int8, {5, 70});
    fill_randomly(bytes, random);
    for (const char* variant : {"network", "general"})
      check_filter2d(target.context, bytes,
                     {.window = {3, 3}, .variant = variant, .keep_type = true});
  });
}

TEST_CASE("general is right on images whose windows differ widely, or not at all") {
  Random random(2);
  const std::vector<Array> images{
      image_of(70, 90, [](double y, double x) { return x + y / 128; }),
      image_of(70, 90, [](double y, double x) { return std::sin(x / 9) + std::sin(y / 7); }),
      image_of(70, 90, [](double, double) { return 7; }),
      image_of(70, 90, [](double y, double x) { return std::fmod(x + y, 2); }),
      // One value has more copies than a work-group can sort, and lies amid the others.
      image_of(70, 90, [&](double, double) { return random.chance(0.7) ? 0.5 : random.unit(); }),
      image_of(70, 90, [&](double, double x) { return x < 45 ? random.unit() : 1e30; }),
      image_of(70, 90, [&](double y, double) { return y < 60 ? NAN : random.unit(); }),
      image_of(70, 90,
               [&](double, double) {
                 return random.one_of({INFINITY, -INFINITY, NAN});
               }),
  };
  const Array ring = ball(2, 7, 5);
  on_each_target([&](const Target& target) {
    for (const Array& image : images) {
      for (const auto& [height, width, quantile] :
           {std::tuple{2, 3, 0.5}, {20, 21, 0.5}, {5, 70, 0.93}}) {
        check_filter2d(target.context, image,
                       {.window = {height, width},
                        .statistic = Quantile{quantile},
                        .nan = NanRule::omit,
                        .variant = "general"});
      }
      check_filter2d(target.context, image,
                     {.nan = NanRule::omit, .variant = "general", .footprint = ring.view()});
    }
  });
}

TEST_CASE("the largest window is counted without overflow") {
  on_each_target([](const Target& target) {
    Random random(3);
    const Array input = random_floats({CLSIFT_MAX_WINDOW_SIDE + 2, CLSIFT_MAX_WINDOW_SIDE + 3},
                                      random, {.nans = 0.00001});
    for (const double quantile : {0.0, 0.5, 0.9999, 1.0}) {
      check_filter2d(target.context, input,
                     {.window = {CLSIFT_MAX_WINDOW_SIDE, CLSIFT_MAX_WINDOW_SIDE},
                      .statistic = Quantile{quantile},
                      .edge = Edge::valid,
                      .nan = NanRule::omit});
    }
  });
}

TEST_CASE("the histograms count the largest window of equal bytes, across their tiles") {
  Random random(7);
  constexpr std::int64_t kSide = CLSIFT_MAX_WINDOW_SIDE;
  const Array input = Array::generated(
      DType::uint8, {kSide + 1, 2 * kSide + 400},
      [&](std::int64_t i) { return i % (2 * kSide + 400) < kSide ? 255 : random.between(0, 255); });
  on_each_target(kVectorCpu, [&](const Target& target) {
    for (const double quantile : {0.0, 0.5, 1.0}) {
      const Report report = check_filter2d(target.context, input,
                                           {.window = {kSide, kSide},
                                            .statistic = Quantile{quantile},
                                            .edge = Edge::valid,
                                            .keep_type = true});
      CHECK(report.kernel == "general-histograms");
    }
  });
}

// The ranks outside a window then lie between its two halves.
TEST_CASE("the bitsets cross the wide gaps between two clusters of values") {
  const Array input = image_of(
      70, 70, [](double y, double x) { return (std::fmod(y, 2) == 0 ? 1 : -1) * (1 + x + y); });
  on_each_target(kVectorCpu, [&](const Target& target) {
    for (const std::int64_t side : {13, 14})
      check_filter2d(target.context, input, {.window = {side, side}, .variant = "general-bitsets"});
  });
}

TEST_CASE("a network leaves just the windows with gaps to general, across its tiles") {
  Random random(4);
  Array input = image_of(150, 2200, [&](double, double) { return random.unit(); });
  for (const std::int64_t place : {0, 31 * 2200 + 63, 64 * 2200 + 1024, 150 * 2200 - 1})
    input.set(place, NAN);
  on_each_target([&](const Target& target) {
    for (const NanRule nan : {NanRule::propagate, NanRule::omit})
      check_filter2d(target.context, input, {.window = {3, 3}, .nan = nan, .variant = "network"});
  });
}

TEST_CASE("a GPU gets the sieve that fits it, or else the bitsets") {
  on_each_target(kGpuShapes, [](const Target& target) {
    Random random(5);
    const Array input = random_floats({40, 40}, random);
    for (const auto& [limits, kernel] : {std::pair{"local_memory=32768", "general-sieve"},
                                         {"local_memory=16384", "general-bitsets"},
                                         {"work_group=32", "general-bitsets"}}) {
      const Context context = target.new_context({}, limits);
      CHECK(check_filter2d(context, input, {.window = {20, 20}}).kernel == kernel);
    }
  });
}

TEST_CASE("a plan takes a network for a small window, and scratch under its input's size") {
  on_each_target([](const Target& target) {
    const Layout image(DType::float32, {4096, 4096});
    const Filter2dPlan small(target.context, image, {.window = {3, 3}});
    CHECK(small.variant() == "network");
    CHECK(small.workspace_bytes() == 0);
    const Filter2dPlan large(target.context, image, {.window = {201, 201}});
    CHECK(large.variant() == "general");
    CHECK(large.workspace_bytes() < image.bytes());
  });
}
