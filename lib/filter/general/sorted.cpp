// Launches cl_kernels/filter/general/sorted.cl.
#include <algorithm>

#include "filter/costs.hpp"
#include "filter/lanes/launcher.hpp"

namespace clsift::core::filter {
namespace {

Program program_for(const Runtime& runtime, const SlidingJob& job, const Settings&) {
  return {runtime, "filter/general/sorted.cl",
          with_tile(type_defines(job.input.dtype), job, lanes_for(runtime.device(), job))};
}

std::unique_ptr<Launcher> make_sorted(const Runtime& runtime, const SlidingJob& given,
                                      const Settings& settings) {
  const SlidingJob job = given.without_empty_reach();
  const std::int64_t lanes = lanes_for(runtime.device(), job);
  return launcher_in_lanes(job, program_for(runtime, job, settings).kernel("filter_in_lanes", 1),
                           tiled_bundling(runtime.device(), job, 1, lanes), lanes);
}

Limits limits(const Device& device, const SlidingJob& job, const Settings&) {
  // A step takes a pass over the window, so past this the cursors are faster.
  constexpr std::int64_t kWindowForEachLane = 48;
  const std::int64_t native_lanes = 4 * device.vector_width / bytes_of(job.output.dtype);
  return {windows_up_to(
      std::min<std::int64_t>(kWindowForEachLane * std::max<std::int64_t>(native_lanes, 2),
                             shared::WIDEST_SORTED_WINDOW),
      job)};
}

}  // namespace

Entry sorted_entry() {
  return {.names = {"general", "general-sorted"},
          .takes = {Devices::cpus, kMad},
          .limits = limits,
          .cost = specialist_cost(9),
          .program = program_for,
          .make = make_sorted};
}

}  // namespace clsift::core::filter
