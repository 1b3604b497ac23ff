// Launches cl_kernels/filter/general/weights.cl.
#include "filter/choice.hpp"
#include "filter/general/tape.hpp"
#include "filter/table.hpp"

namespace clsift::core::filter {
namespace {

// Each output takes a step for each sample of its signal.
constexpr std::int64_t kLongestSignal = 2048;

class WeightsLauncher : public Launcher {
 public:
  WeightsLauncher(const Runtime& runtime, const SlidingJob& job, const Settings&)
      : job_(job), samples_(job.input.count() * (job.input.length + 1)) {
    const std::int64_t group_size = runtime.device().group_size(64);
    const Program program(runtime, "filter/general/weights.cl", general_defines(job, group_size));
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

std::string obstacle(const Device&, const SlidingJob& job, const Settings&) {
  if (job.has_queries()) return queries_obstacle(job);
  if (job.input.length <= kLongestSignal) return {};
  return concat("it takes signals of up to ", kLongestSignal, " samples, not ", job.input.length);
}

bool suits(const Device&, const SlidingJob& job, const Settings& settings) {
  return is_mostly_padding(job) && is_large(job.input.count() * job.window, settings);
}

}  // namespace

Row<SlidingJob> weights_row() {
  return {{"general", "general-weights"},
          Devices::all,
          make<WeightsLauncher, SlidingJob>,
          obstacle,
          suits};
}

}  // namespace clsift::core::filter
