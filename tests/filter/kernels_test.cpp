// The table of kernels: each can be named, and reports and plans say which ran.
#include <doctest/doctest.h>

#include <set>
#include <utility>

#include "catalog.hpp"
#include "support/filter.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

TEST_CASE("each kernel of a device runs when it is named, and the others are refused") {
  const std::set<std::string> on_cpus{"network-lanes", "general-weights", "general-scans",
                                      "general-lanes", "general-sorted",  "general-cursors",
                                      "general-apart", "general-direct"};
  const std::set<std::string> on_gpus{
      "network-tiles",         "general-weights",        "general-teams",   "general-tiles",
      "general-local-wavelet", "general-global-wavelet", "general-cursors", "general-direct"};
  on_each_target([&](const Target& target) {
    const bool is_cpu = kVectorCpu.is_met_by(target);
    Random random(1);
    const Array input = random_floats({3, 700}, random, {.nans = 0.002, .ties = 0.1});
    std::set<std::string> ran;
    for (const core::VariantInfo& variant : core::variants_of("filter")) {
      for (const std::string kernel : variant.kernels) {
        const Quantile quantile{kernel == "general-scans" || kernel == "general-teams" ? 1 : 0.31};
        const FilterOptions options{.window = kernel == "general-tiles" ? 48 : 24,
                                    .statistic = kernel == "general-sorted"   ? Statistic{Mad{}}
                                                 : kernel == "general-direct" ? Statistic{OwnRank{}}
                                                                              : quantile,
                                    .variant = kernel};
        if (!(is_cpu ? on_cpus : on_gpus).contains(kernel)) {
          check_refused([&] { FilterPlan(target.context, input.layout(), options); }, "written for",
                        Status::unsupported);
          continue;
        }
        const Report report = check_filter(target.context, input, options, random);
        const FilterPlan plan(target.context, input.layout(), options);
        CHECK(report.variant == variant.name);
        CHECK(plan.variant() == variant.name);
        CHECK(plan.kernel() == kernel);
        ran.emplace(report.kernel);
      }
    }
    CHECK(ran == (is_cpu ? on_cpus : on_gpus));
  });
}

TEST_CASE("general chooses its kernel by the job and by its tuning") {
  on_each_target([](const Target& target) {
    const auto kernel_for = [&](std::int64_t length, std::int64_t window) {
      return FilterPlan(target.context, Layout(DType::float32, {length}),
                        {.window = window, .variant = "general"})
          .kernel();
    };
    const bool is_cpu = kVectorCpu.is_met_by(target);
    CHECK(kernel_for(1000, 31) == (is_cpu ? "general-cursors" : "general-local-wavelet"));
    CHECK(kernel_for(1 << 20, 31) == (is_cpu ? "general-lanes" : "general-tiles"));
    CHECK(kernel_for(1 << 20, 29) == (is_cpu ? "general-lanes" : "general-local-wavelet"));
    CHECK(kernel_for(1 << 20, 5001) == (is_cpu ? "general-cursors" : "general-global-wavelet"));
    const ScopedTuning small_tiles(target.context, "filter", {{"general.group_size", "32"}});
    CHECK(kernel_for(1000, 501) == (is_cpu ? "general-cursors" : "general-global-wavelet"));
    const ScopedTuning as_if_large(target.context, "filter", {{"general.lanes_log2", "0"}});
    CHECK(kernel_for(1000, 501) == (is_cpu ? "general-lanes" : "general-tiles"));
  });
}

TEST_CASE("auto moves to a faster kernel once repeated calls have paid for it") {
  on_each_target(kVectorCpu, [](const Target& target) {
    const Context context = target.new_context({.cache_dir = ""});
    std::vector<std::uint8_t> signal(1 << 19);
    std::vector<float> result(signal.size());
    const auto call = [&] {
      return filter(context, view(std::as_const(signal)), view(result), {.window = 600}).kernel;
    };
    std::int64_t calls = 0;
    while (calls < std::int64_t{400} * context.device().compute_units &&
           call() == "general-cursors")
      ++calls;
    CHECK(calls > 100);
    CHECK(call() == "general-lanes");
  });
}

TEST_CASE("under a memory limit, a plan and every piece of a call keep the kernel in lanes") {
  on_each_target(kVectorCpu, [](const Target& target) {
    Random random(2);
    const Array input = random_floats({(1 << 20) + 5}, random);
    const FilterOptions options{.window = 31, .variant = "general"};
    const ScopedMemoryLimit limit(target.context, 1 << 20);
    CHECK(FilterPlan(target.context, input.layout(), options).kernel() == "general-lanes");
    const Report report = check_filter(target.context, input, options, random);
    CHECK(report.kernel == "general-lanes");
    CHECK(report.pieces > 8);
    CHECK(report.device_bytes <= 1 << 20);
  });
}
