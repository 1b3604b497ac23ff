// Launches cl_kernels/filter/general/scans.cl.
#include <algorithm>

#include "filter/costs.hpp"
#include "filter/lanes/launcher.hpp"

namespace clsift::core::filter {
namespace {

Program program_for(const Runtime& runtime, const SlidingJob& job, const Settings&) {
  const Defines defines = type_defines(job.input.dtype).set("SUMS", job.is_plain_mean());
  return {runtime, "filter/general/scans.cl",
          with_tile(defines, job, lanes_for(runtime.device(), job))};
}

std::unique_ptr<Launcher> make_scans(const Runtime& runtime, const SlidingJob& given,
                                     const Settings& settings) {
  const Program program = program_for(runtime, given, settings);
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
  return launcher_in_lanes(job, program.kernel("scan_wide_windows", 1), segments_of(job, longest),
                           lanes);
}

}  // namespace

Entry scans_entry() {
  return {.names = {"general", "general-scans"},
          .takes = {Devices::cpus, kExtreme | kPlainMean},
          .cost = specialist_cost(2),
          .program = program_for,
          .make = make_scans};
}

}  // namespace clsift::core::filter
