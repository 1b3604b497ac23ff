// Every kernel once, on little data.
#include <doctest/doctest.h>

#include "support/filter.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

void check_both_statistics(const Context& context, const std::string& kernel, std::int64_t window) {
  Random random(1);
  Array input(DType::float32, {2, 150});
  fill_randomly(input, random, {.nans = 0.05, .spikes = 0.02, .ties = 0.2});
  for (const Statistic& statistic : {Statistic{TrimmedMean{0.1}}, Statistic{Median{}}}) {
    check_filter_on_host(
        context, input,
        {.window = window, .statistic = statistic, .nan = NanRule::omit, .variant = kernel},
        random);
  }
}

}  // namespace

TEST_CASE("each kernel runs" * doctest::test_suite("smoke")) {
  on_each_target([](const Target& target) {
    // Tiles of 512 samples compile sooner.
    const ScopedTuning small_tiles(target.context, "filter", {{"general.group_size", "32"}});
    const bool is_cpu = kVectorCpu.is_met_by(target);
    check_both_statistics(target.context, is_cpu ? "general-cursors" : "general-global-wavelet",
                          430);
    check_both_statistics(target.context, "general", 150);
  });
}

TEST_CASE("the kernel in lanes runs" * doctest::test_suite("smoke")) {
  on_each_target(kVectorCpu, [](const Target& target) {
    Random random(2);
    Array input(DType::float32, {2, 150});
    fill_randomly(input, random, {.nans = 0.005, .ties = 0.2});
    check_filter_on_host(target.context, input, {.window = 30, .variant = "general-lanes"}, random);
  });
}

TEST_CASE("a GPU with work-groups of one item runs") {
  check_both_statistics(targets().front().new_context({}, "gpu,work_group=1"), "general", 20);
}
