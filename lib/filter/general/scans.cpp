// Launches cl_kernels/filter/general/scans.cl.
#include <algorithm>
#include <bit>

#include "filter/choice.hpp"
#include "filter/lanes/launcher.hpp"
#include "filter/table.hpp"

namespace clsift::core::filter {
namespace {

// Whatever a window's count.
bool is_plain_mean(const SlidingJob& job) {
  return job.statistic.kind != shared::QUANTILE && job.ranks().count == job.window;
}

bool is_extreme(const SlidingJob& job) {
  if (job.statistic.kind == shared::QUANTILE) {
    const auto quantile = std::bit_cast<double>(job.statistic.proportion);
    return quantile == 0 || quantile == 1;
  }
  const KeptRanks ranks = job.ranks();
  return job.statistic.kind == shared::RANK_MEAN && ranks.count == 1 &&
         (ranks.first == 0 || ranks.first == job.window - 1);
}

Program program_for(const Runtime& runtime, const SlidingJob& job) {
  const Defines defines = type_defines(job.input.dtype).set("SUMS", is_plain_mean(job));
  return {runtime, "filter/general/scans.cl",
          with_tile(defines, job, lanes_for(runtime.device(), job))};
}

std::unique_ptr<Launcher> make_scans(const Runtime& runtime, const SlidingJob& given,
                                     const Settings&) {
  const Program program = program_for(runtime, given);
  const SlidingJob job = given.without_empty_reach();
  const std::int64_t lanes = lanes_for(runtime.device(), job);
  if (job.window <= shared::WIDEST_TILED_SCAN) {
    return launcher_in_lanes(job, program.kernel("filter_in_lanes", 1),
                             tiled_bundling(runtime.device(), job, job.window, lanes), lanes);
  }
  const std::int64_t to_fill_the_lanes =
      ceil_div(job.output.size(), lanes * runtime.device().compute_units);
  const std::int64_t longest = std::min(
      {job.window, to_fill_the_lanes, std::int64_t{shared::SCAN_STEP} * shared::MOST_SCAN_STEPS});
  return launcher_in_lanes(job, program.kernel("scan_wide_windows", 1), stretches_of(job, longest),
                           lanes);
}

}  // namespace

std::string scans_obstacle(const SlidingJob& job) {
  if (is_plain_mean(job) || is_extreme(job)) return {};
  return "it takes only the minimum, the maximum and the plain mean";
}

Row<SlidingJob> scans_row() {
  return {{"general", "general-scans"},
          Devices::cpus,
          make_scans,
          [](const Device&, const SlidingJob& job, const Settings&) { return scans_obstacle(job); },
          is_large_for_cursors,
          [](const Runtime& runtime, const SlidingJob& job, const Settings& settings) {
            return replaces_cursors(runtime, job, settings, program_for(runtime, job));
          }};
}

}  // namespace clsift::core::filter
