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

class WeightsLauncher : public Launcher {
 public:
  WeightsLauncher(const Runtime& runtime, const SlidingJob& job, const Settings& settings)
      : job_(job), samples_(job.input.count() * (job.input.length + 1)) {
    const std::int64_t group_size = runtime.device().group_size(kGroupSize);
    const Program program = program_for(runtime, job, settings);
    order_ = program.kernel("order_samples", group_size);
    weigh_ = program.kernel("weigh_samples", group_size);
    workspace_.add(samples_ * std::int64_t{sizeof(cl_ushort)});
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    chain.launch(order_, ceil_div(samples_, order_.group_size), buffers[kInput], job_.input,
                 job_.for_kernel(), workspace);
    chain.launch(weigh_, ceil_div(job_.output.size(), weigh_.group_size), buffers[kInput],
                 job_.input, buffers[kOutput], job_.output, job_.for_kernel(), job_.statistic,
                 workspace);
  }

 private:
  SlidingJob job_;
  std::int64_t samples_;  // With each signal's fill value.
  Kernel order_;
  Kernel weigh_;
};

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
          .make = make<WeightsLauncher, SlidingJob>};
}

}  // namespace clsift::core::filter
