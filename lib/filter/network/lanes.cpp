// Launches lanes.cl or filled_lanes.cl of cl_kernels/filter/network.
#include "filter/complete_windows.hpp"
#include "filter/costs.hpp"
#include "filter/lanes/launcher.hpp"
#include "filter/network/program.hpp"

namespace clsift::core::filter {
namespace {

constexpr std::int64_t kWidestWindow = 512;

Program program_for(const Runtime& runtime, const SlidingJob& job, const Settings& settings) {
  const std::int64_t lanes = lanes_for(runtime.device(), job, settings.at("lanes"));
  const char* file =
      job.network_fills_gaps() ? "filter/network/filled_lanes.cl" : "filter/network/lanes.cl";
  return network_program(runtime, file, job, network_shape(runtime.device(), job, settings),
                         with_tile(complete_window_defines(job), job, lanes));
}

std::unique_ptr<Launcher> make_network(const Runtime& runtime, const SlidingJob& job,
                                       const Settings& settings) {
  const Device& device = runtime.device();
  const std::int64_t lanes = lanes_for(device, job, settings.at("lanes"));
  const std::int64_t family = network_shape(device, job, settings).family;
  return launcher_in_lanes(job, program_for(runtime, job, settings).kernel("filter_in_lanes", 1),
                           tiled_bundling(device, job, family, lanes), lanes);
}

Limits limits(const Device&, const SlidingJob& job, const Settings&) {
  return {network_windows(kWidestWindow, job)};
}

bool is_narrow_median(SlidingJob job) {
  job.input.dtype = job.output.dtype;  // As it will reach the kernel, where it might hold NaN.
  return job.window >= 3 && job.window <= 9 && !job.has_gaps() && job.need() == kQuantile &&
         job.ranks().are_middle_of(job.window);
}

}  // namespace

Entry network_lanes_entry() {
  return {.names = {"network", "network-lanes"},
          .takes = {Devices::cpus, kQuantile | kMeanOfRanks | kMad, Gaps::filled},
          .limits = limits,
          .cost = network_cost,
          .program = program_for,
          .make = make_network,
          .is_shipped = is_narrow_median};
}

}  // namespace clsift::core::filter
