// What `auto` chooses for typical jobs, and on either side of each measured crossing. A change here
// needs a race of both kernels. Nothing is compiled.
#include <doctest/doctest.h>

#include "filter/table.hpp"
#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

struct TypicalJob {
  clsift_statistic statistic;
  std::int64_t window;
  // Each is the first kernel, and after a + the one for gaps.
  const char* on_cpus;
  const char* on_gpus;
  core::Use use = core::Use::plan;
  clsift_nan_rule nan = CLSIFT_NAN_PROPAGATE;
  DType dtype = DType::float32;
  std::int64_t length = 50'000;
};

std::string kernels_for(const core::Runtime& runtime, const TypicalJob& typical) {
  core::filter::SlidingJob job;
  job.input = job.output = core::Rows::dense(typical.dtype, 4, typical.length);
  job.window = typical.window;
  clsift_filter_options options{};
  options.statistic = typical.statistic;
  options.nan = typical.nan;
  job.statistic = core::checked_rules(options, job.window).statistic;
  const auto [first, for_gaps] = choose_kernels(runtime, job, "auto", typical.use).passes.front();
  return core::concat(first.names().kernel, for_gaps ? "+" : "",
                      for_gaps ? for_gaps->names().kernel : "");
}

void check_typical_choices(const Target& target, bool is_cpu) {
  using enum core::Use;
  constexpr clsift_statistic kMedian{}, kMad{CLSIFT_MAD, 0, 0, 0}, kMost{CLSIFT_QUANTILE, 1, 0, 0},
      kMean{CLSIFT_TRIMMED_MEAN, 0, 0, 0}, kTrimmed{CLSIFT_TRIMMED_MEAN, 0.25, 0, 0},
      kRank{CLSIFT_RANK_MEAN, 0, 144, 144};
  constexpr auto kKeep = CLSIFT_NAN_PROPAGATE, kOmit = CLSIFT_NAN_OMIT;
  const TypicalJob jobs[] = {
      {kMedian, 5, "network-lanes", "network-tiles"},
      {kMedian, 5, "network-lanes", "network-tiles", plan, kOmit},
      {kMedian, 160, "network-lanes", "network-tiles", plan, kKeep, DType::float64},
      {kMedian, 161, "network-lanes", "general-tiles", plan, kKeep, DType::float64},
      {kMedian, 501, "network-lanes", "general-tiles"},
      {kMedian, 2047, "general-lanes", "general-tiles", plan, kOmit},
      {kMedian, 2048, "general-cursors", "general-tiles"},
      {kMedian, 5001, "general-cursors", "general-global-wavelet"},
      {kMedian, 1 << 20, "general-weights", "general-weights", plan, kKeep, DType::float32, 10},
      {kRank, 1801, "general-lanes", "general-tiles"},
      {kTrimmed, 30, "network-lanes", "network-tiles", plan, kOmit},
      {kTrimmed, 31, "network-lanes+general-cursors", "network-tiles+general-local-wavelet", plan,
       kOmit},
      {kTrimmed, 208, "network-lanes+general-lanes", "network-tiles+general-tiles", plan, kOmit,
       DType::float32, 1 << 18},
      {kTrimmed, 208, "network-lanes", "general-tiles", plan, kKeep, DType::float64},
      {kTrimmed, 513, "general-lanes", "general-tiles"},
      {kTrimmed, 1700, "general-cursors", "general-tiles", plan, kOmit, DType::float64, 5000},
      {kTrimmed, 5001, "general-cursors", "general-global-wavelet"},
      {kMean, 23, "network-lanes", "network-tiles"},
      {kMean, 24, "general-scans", "network-tiles"},
      {kMean, 192, "general-scans", "general-teams"},
      {kMean, 64, "general-scans", "general-teams", plan, kOmit},
      {kMost, 5, "general-scans", "network-tiles", plan, kOmit},
      {kMost, 5001, "general-scans", "general-teams"},
      {kMad, 32, "network-lanes", "network-tiles"},
      {kMad, 33, "general-sorted", "general-local-wavelet"},
      {kMedian, 49, "general-cursors", "general-local-wavelet", call},
      {kMedian, 49, "general-lanes", "general-tiles", call, kKeep, DType::float32, 1 << 18},
  };
  const Context context = target.new_context({.cache_dir = "", .tuning_file = ""},
                                             is_cpu ? "" : "gpu,local_memory=49152");
  for (const TypicalJob& job : jobs) {
    CAPTURE(&job - jobs);
    if (skips_type(context, job.dtype)) continue;
    CHECK(kernels_for(runtime_of(context), job) == (is_cpu ? job.on_cpus : job.on_gpus));
  }
}

}  // namespace

TEST_CASE("auto chooses the fastest kernel on a CPU") {
  on_each_target(kVectorCpu, [](const Target& target) { check_typical_choices(target, true); });
}

TEST_CASE("auto chooses the fastest kernel on a GPU") {
  const test::Need local_memory{"48 KiB of local memory", [](const Target& target) {
                                  return runtime_of(target.context).device().local_memory >= 49152;
                                }};
  on_each_target(local_memory, [](const Target& target) { check_typical_choices(target, false); });
}
