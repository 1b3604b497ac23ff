// Launches cl_kernels/filter/general/lanes.cl.
#include <algorithm>

#include "filter/choice.hpp"
#include "filter/lanes/launcher.hpp"
#include "filter/network/program.hpp"
#include "filter/network/source.hpp"
#include "filter/table.hpp"

namespace clsift::core::filter {
namespace {

constexpr int kLeaf = 8;
// Windows under a leaf share nothing, and so many of them only share the loops' costs.
constexpr std::int64_t kUnsharedFamily = 64;

Program program_for(const Runtime& runtime, const SlidingJob& job) {
  const Defines defines =
      type_defines(job.input.dtype).set("FAMILY", kLargestFamily).set("LEAF", kLeaf);
  return {runtime, "filter/general/lanes.cl",
          with_tile(defines, job, lanes_for(runtime.device(), job)),
          [] { return any_rank_source(kLargestFamily, kLeaf); }};
}

std::int64_t family_for(const SlidingJob& job) {
  if (job.window < kLeaf) return kUnsharedFamily;
  const std::int64_t largest = job.quantiles.size() > 1 ? int{shared::LARGEST_SHARED_FAMILY}
                                                        : int{shared::LARGEST_LOOPED_FAMILY};
  return std::max<std::int64_t>(natural_family(job.window, largest), kLeaf);
}

std::unique_ptr<Launcher> make_lanes(const Runtime& runtime, const SlidingJob& given,
                                     const Settings&) {
  const SlidingJob job = given.without_empty_reach();
  const std::int64_t lanes = lanes_for(runtime.device(), job);
  return launcher_in_lanes(job, program_for(runtime, job).kernel("filter_in_lanes", 1),
                           tiled_bundling(runtime.device(), job, family_for(job), lanes), lanes);
}

}  // namespace

std::string general_lanes_obstacle(const SlidingJob& job) {
  if (std::string refusal = ranks_obstacle(job); !refusal.empty()) return refusal;
  return window_obstacle(job, job.planes() > 1 ? int{shared::WIDEST_SHARED_WINDOW}
                                               : int{shared::WIDEST_LOOPED_WINDOW});
}

Row<SlidingJob> general_lanes_row() {
  return {{"general", "general-lanes"},
          Devices::cpus,
          make_lanes,
          [](const Device&, const SlidingJob& job, const Settings&) {
            return general_lanes_obstacle(job);
          },
          has_many_outputs,
          [](const Runtime& runtime, const SlidingJob& job, const Settings& settings) {
            return specialist_repays(runtime, job, settings, program_for(runtime, job));
          }};
}

}  // namespace clsift::core::filter
