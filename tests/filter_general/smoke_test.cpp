// Every kernel once, on little data.
#include <doctest/doctest.h>

#include "runtime/runtime.hpp"
#include "support/filter.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

void check_both_statistics(const Context& context, std::int64_t window,
                           const char* variant = "general") {
  Random random(1);
  Array input(DType::float32, {2, 150});
  fill_randomly(input, random, {.nans = 0.05, .spikes = 0.02, .ties = 0.2});
  for (const Statistic& statistic : {Statistic{TrimmedMean{0.1}}, Statistic{Median{}}}) {
    check_filter(
        context, input,
        {.window = window, .statistic = statistic, .nan = NanRule::omit, .variant = variant},
        random);
  }
}

}  // namespace

TEST_CASE("each kernel runs" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    // With tiles of 512 samples, a GPU takes the wider window to global memory.
    const ScopedTuning small_tiles(target.context, "filter", {{"general.group_size", "32"}});
    check_both_statistics(target.context, 430);
    check_both_statistics(target.context, 150);
  });
}

TEST_CASE("the cursors run on any device" * doctest::test_suite("smoke")) {
  on_each_target(
      [](const Target& target) { check_both_statistics(target.context, 40, "general-cursors"); });
}

TEST_CASE("the kernel for short signals runs" * doctest::test_suite("smoke")) {
  on_each_target(
      [](const Target& target) { check_both_statistics(target.context, 1000, "general-weights"); });
}

TEST_CASE("the kernels in lanes run" * doctest::test_suite("smoke")) {
  on_each_target(kVectorCpu, [](const Target& target) {
    Random random(2);
    Array input(DType::float32, {2, 150});
    fill_randomly(input, random, {.nans = 0.005, .ties = 0.2});
    for (const std::int64_t window : {5, 30, 700}) {
      for (const auto& [kernel, statistic] :
           {std::pair<const char*, Statistic>{"general-lanes", Quantile{0.3}},
            {"general-scans", Quantile{1}},
            {"general-scans", TrimmedMean{0}}}) {
        check_filter(
            target.context, input,
            {.window = window, .statistic = statistic, .nan = NanRule::omit, .variant = kernel},
            random);
      }
    }
  });
}

TEST_CASE("the kernels in tiles and in teams run" * doctest::test_suite("smoke")) {
  on_each_target(kGpuShapes, [](const Target& target) {
    Random random(3);
    Array input(DType::float32, {2, 150});
    fill_randomly(input, random, {.nans = 0.02, .ties = 0.2});
    FilterOptions options{.nan = NanRule::omit, .variant = "general-teams"};
    for (const std::int64_t window : {5, 30, 1100}) {
      for (const Statistic& statistic : {Statistic{Quantile{1}}, Statistic{TrimmedMean{0}}}) {
        options.window = window;
        options.statistic = statistic;
        check_filter(target.context, input, options, random);
      }
    }
    options = {.window = 71, .nan = NanRule::omit, .variant = "general-tiles"};
    const core::Device& device = runtime_of(target.context).device();
    if (device.group_size(32, 512) == 32) {
      check_filter(target.context, input, options, random);
    }
  });
}

TEST_CASE("a GPU with work-groups of one item runs") {
  check_both_statistics(targets().front().new_context({}, "gpu,work_group=1"), 20);
}

TEST_CASE("with more local memory, a whole work-group shares the core of a wider window") {
  on_each_target(kVectorCpu, [](const Target& target) {
    const Context context = target.new_context({}, "gpu,work_group=256,local_memory=65536");
    Random random(9);
    Array input(DType::float32, {2, 9000});
    fill_randomly(input, random, {.nans = 0.2, .ties = 0.1});
    for (const std::int64_t window : {3904, 7000, 7600}) {
      check_filter(context, input,
                   {.window = window,
                    .statistic = Quantile{0.31},
                    .nan = NanRule::omit,
                    .variant = "general-tiles"},
                   random);
    }
  });
}
