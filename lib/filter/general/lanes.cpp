// Launches cl_kernels/filter/general/lanes.cl.
#include <algorithm>

#include "filter/costs.hpp"
#include "filter/lanes/launcher.hpp"
#include "filter/network/program.hpp"
#include "filter/network/source.hpp"

namespace clsift::core::filter {
namespace {

constexpr int kLeaf = 8;
// Windows under a leaf share nothing, and so many of them only share the loops' costs.
constexpr std::int64_t kUnsharedFamily = 64;

Program program_for(const Runtime& runtime, const SlidingJob& job, const Settings&) {
  const Defines defines =
      type_defines(job.input.dtype).set("FAMILY", kLargestFamily).set("LEAF", kLeaf);
  return {runtime, "filter/general/lanes.cl",
          with_tile(defines, job, lanes_for(runtime.device(), job)),
          [] { return any_rank_source(kLargestFamily, kLeaf); }};
}

std::int64_t family_for(const SlidingJob& job) {
  if (job.window < kLeaf) return kUnsharedFamily;
  std::int64_t largest = shared::LARGEST_LOOPED_FAMILY;
  if (job.planes() > 1) largest = shared::LARGEST_SHARED_FAMILY;
  if (job.is_summed() && job.window - shared::LARGEST_FAMILY_OF_CUTS < shared::LONGEST_CORE)
    largest = shared::LARGEST_FAMILY_OF_CUTS;
  return std::max<std::int64_t>(natural_family(job.window, largest), kLeaf);
}

std::unique_ptr<Launcher> make_lanes(const Runtime& runtime, const SlidingJob& given,
                                     const Settings& settings) {
  const SlidingJob job = given.without_empty_reach();
  const std::int64_t lanes = lanes_for(runtime.device(), job);
  const std::int64_t planes = job.searched_planes();
  return launcher_in_lanes(job, program_for(runtime, job, settings).kernel("filter_in_lanes", 1),
                           tiled_bundling(runtime.device(), job, family_for(job), lanes, planes),
                           lanes);
}

Limits limits(const Device&, const SlidingJob& job, const Settings&) {
  return {windows_up_to(job.planes() > 1 ? int{shared::WIDEST_SHARED_WINDOW}
                                         : int{shared::WIDEST_LOOPED_WINDOW},
                        job),
          fillers_for_gaps(job)};
}

}  // namespace

Entry general_lanes_entry() {
  return {.names = {"general", "general-lanes"},
          .takes = {.devices = Devices::cpus,
                    .statistics = kQuantile | kMeanOfRanks,
                    .planes = shared::MOST_SHARED_PLANES},
          .limits = limits,
          .cost = ranks_cost(3),
          .program = program_for,
          .make = make_lanes};
}

}  // namespace clsift::core::filter
