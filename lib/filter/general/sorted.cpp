// Launches cl_kernels/filter/general/sorted.cl.
#include <algorithm>

#include "filter/choice.hpp"
#include "filter/lanes/launcher.hpp"
#include "filter/table.hpp"

namespace clsift::core::filter {
namespace {

Program program_for(const Runtime& runtime, const SlidingJob& job) {
  return {runtime, "filter/general/sorted.cl",
          with_tile(type_defines(job.input.dtype), job, lanes_for(runtime.device(), job))};
}

std::unique_ptr<Launcher> make_sorted(const Runtime& runtime, const SlidingJob& given,
                                      const Settings&) {
  const SlidingJob job = given.without_empty_reach();
  const std::int64_t lanes = lanes_for(runtime.device(), job);
  return launcher_in_lanes(job, program_for(runtime, job).kernel("filter_in_lanes", 1),
                           tiled_bundling(runtime.device(), job, 1, lanes), lanes);
}

}  // namespace

std::string sorted_obstacle(const Device& device, const SlidingJob& job) {
  if (!job.is_mad()) return "it takes only the MAD";
  if (job.ranges) return queries_obstacle(job);
  // A step takes a pass over the window, so past this the cursors are faster.
  constexpr std::int64_t kWindowForEachLane = 48;
  const std::int64_t native_lanes = 4 * device.vector_width / bytes_of(job.output.dtype);
  return window_obstacle(
      job, std::min<std::int64_t>(kWindowForEachLane * std::max<std::int64_t>(native_lanes, 2),
                                  shared::WIDEST_SORTED_WINDOW));
}

Row<SlidingJob> sorted_row() {
  return {{"general", "general-sorted"},
          Devices::cpus,
          make_sorted,
          [](const Device& device, const SlidingJob& job, const Settings&) {
            return sorted_obstacle(device, job);
          },
          has_many_outputs,
          [](const Runtime& runtime, const SlidingJob& job, const Settings& settings) {
            return specialist_repays(runtime, job, settings, program_for(runtime, job));
          }};
}

}  // namespace clsift::core::filter
