#include <algorithm>

#include "filter/general/launchers.hpp"
#include "filter/variants.hpp"

namespace clsift::core {
namespace {

// With `shrink`, the part of a window that never reaches the signal would only cost time.
SlidingJob without_empty_reach(SlidingJob job) {
  if (job.edge != CLSIFT_EDGE_SHRINK) return job;
  const std::int64_t behind = std::max<std::int64_t>(job.lead - (job.output.length - 1), 0);
  const std::int64_t ahead = std::max<std::int64_t>(job.window - job.lead - job.input.length, 0);
  if (job.statistic.kind == CLSIFT_RANK_MEAN) job.min_count = std::max(job.min_count, job.window);
  job.window -= behind + ahead;
  job.lead -= behind;
  job.before -= behind;
  return job;
}

std::unique_ptr<FilterLauncher> make(Runtime& runtime, const SlidingJob& given,
                                     const Settings& settings) {
  const SlidingJob job = without_empty_reach(given);
  if (!runtime.device().vector_cpu) {
    if (auto wavelet = general::make_wavelet(runtime, job, settings)) return wavelet;
  } else if (runtime.max_memory() == 0 && job.output.size() >> settings.at("lanes_log2") > 0) {
    // Not under a memory limit, where a small last piece would need the cursors' unplanned scratch.
    if (auto lanes = general::make_lanes(runtime, given)) return lanes;
  }
  return general::make_cursors(runtime, job, settings);
}

}  // namespace

FilterVariant general_variant() {
  return {{"general",
           {{"tile_windows", {8, 2, 4, 16}},
            {"lanes_log2", {20, 0, 40}},
            {"group_size", {256, 32, 128}},
            {"chunk_log2", {23, 12, 21, 24}}}},
          make};
}

}  // namespace clsift::core
