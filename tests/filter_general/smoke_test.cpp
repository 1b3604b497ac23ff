// Every kernel once, on little data.
#include <doctest/doctest.h>

#include "runtime/runtime.hpp"
#include "support/filter.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

void check_kernel(const Context& context, const Array& input, const char* kernel,
                  std::int64_t window, const Statistic& statistic, Random& random) {
  check_filter(context, input,
               {.window = window, .statistic = statistic, .nan = NanRule::omit, .variant = kernel},
               random);
}

void check_both_statistics(const Context& context, std::int64_t window,
                           const char* variant = "general") {
  Random random(1);
  const Array input = random_floats({2, 150}, random, {.nans = 0.05, .spikes = 0.02, .ties = 0.2});
  check_kernel(context, input, variant, window, TrimmedMean{0.1}, random);
  check_kernel(context, input, variant, window, Median{}, random);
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
    const Array input = random_floats({2, 150}, random, {.nans = 0.005, .ties = 0.2});
    for (const std::int64_t window : {5, 30, 700}) {
      check_kernel(target.context, input, "general-lanes", window, Quantile{0.3}, random);
      check_kernel(target.context, input, "general-lanes", window, TrimmedMean{0.1}, random);
      check_kernel(target.context, input, "general-scans", window, Quantile{1}, random);
      check_kernel(target.context, input, "general-scans", window, TrimmedMean{0}, random);
    }
  });
}

TEST_CASE("the kernels in tiles and in teams run" * doctest::test_suite("smoke")) {
  on_each_target(kGpuShapes, [](const Target& target) {
    Random random(3);
    const Array input = random_floats({2, 150}, random, {.nans = 0.02, .ties = 0.2});
    for (const std::int64_t window : {5, 30, 1100}) {
      check_kernel(target.context, input, "general-teams", window, Quantile{1}, random);
      check_kernel(target.context, input, "general-teams", window, TrimmedMean{0}, random);
    }
    if (runtime_of(target.context).device().group_size(32, 512) < 32) return;
    check_kernel(target.context, input, "general-tiles", 71, Median{}, random);
    check_kernel(target.context, input, "general-tiles", 71, TrimmedMean{0.1}, random);
  });
}

TEST_CASE("the kernels for means by long ranges run" * doctest::test_suite("smoke")) {
  on_each_target(kGpuShapes, [](const Target& target) {
    Random random(4);
    const Array input = random_floats({500}, random, {.nans = 0.02, .ties = 0.2});
    // With tiles of 512 samples, the longer one goes to global memory.
    const ScopedTuning small_tiles(target.context, "filter", {{"general.group_size", "32"}});
    for (const std::int64_t longest : {410, 450}) {
      const std::vector<std::int64_t> bounds{0,  3,   0,   longest, 0,   longest,
                                             40, 450, 470, 470,     480, 500};
      check_filter(target.context, input,
                   {.statistic = TrimmedMean{0.1},
                    .nan = NanRule::omit,
                    .variant = "general",
                    .ranges = view(bounds, {bounds.size() / 2, 2})},
                   random);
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
    const Array input = random_floats({2, 9000}, random, {.nans = 0.2, .ties = 0.1});
    for (const std::int64_t window : {3904, 7000, 7600})
      check_kernel(context, input, "general-tiles", window, Quantile{0.31}, random);
  });
}
