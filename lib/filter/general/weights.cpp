// Launches cl_kernels/filter/general/weights.cl.
#include "filter/general/tape.hpp"

namespace clsift::core::filter {
namespace {

// Each output takes a step for each sample of its signal.
constexpr std::int64_t kLongestSignal = 2048;
constexpr std::int64_t kGroupSize = 64;

Program program_for(const Runtime& runtime, const SlidingJob& job, const Settings&) {
  return {runtime, "filter/general/weights.cl",
          general_defines(job, runtime.device().group_size(kGroupSize))};
}

std::unique_ptr<Launcher> make_weights(const Runtime& runtime, const SlidingJob& job,
                                       const Settings& settings) {
  const std::int64_t group_size = runtime.device().group_size(kGroupSize);
  const Program program = program_for(runtime, job, settings);
  const Kernel order = program.kernel("order_samples", group_size);
  const Kernel weigh = program.kernel("weigh_samples", group_size);
  // With each signal's fill value.
  const std::int64_t samples = job.input.count() * (job.input.length + 1);
  const Workspace parts(samples * std::int64_t{sizeof(cl_ushort)});
  return launcher_of(parts, [=](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
    chain.launch(order, ceil_div(samples, group_size), buffers[kInput], job.input, job.for_kernel(),
                 workspace);
    chain.launch(weigh, ceil_div(job.output.size(), group_size), buffers[kInput], job.input,
                 buffers[kOutput], job.output, job.for_kernel(), job.statistic, workspace);
  });
}

Limits limits(const Device&, const SlidingJob& job, const Settings&) {
  return {{"signals", job.input.length, kLongestSignal, 0, " samples"}};
}

}  // namespace

Entry weights_entry() {
  return {.names = {"general", "general-weights"},
          .takes = {.statistics = kQuantile | kMeanOfRanks},
          .limits = limits,
          .cost = weights_cost,
          .program = program_for,
          .make = make_weights};
}

}  // namespace clsift::core::filter
