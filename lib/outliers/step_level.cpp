// Launches cl_kernels/outliers/step_level.h.
#include "outliers/step_level.hpp"

#include <algorithm>

namespace clsift::core::outliers {
namespace {

// Steps in a work-item's part of a row.
constexpr std::int64_t kCpuPart = 4096;
constexpr std::int64_t kGpuPart = 256;

class StepLevelLauncher : public Launcher {
 public:
  StepLevelLauncher(const Runtime& runtime, const Choice<stats::Job>& median, const Job& job)
      : steps_(job.differences()),
        median_(median.make(runtime, job.statistic_of(steps_, CLSIFT_MEDIAN))),
        tally_(job.kernel(runtime, "outliers/differences.cl", "tally_steps")),
        join_(job.kernel(runtime, "outliers/differences.cl", "join_tallies")),
        parts_(std::max<std::int64_t>(
            ceil_div(steps_.length, runtime.device().vector_cpu ? kCpuPart : kGpuPart), 1)) {
    workspace_.add(job.row_values().bytes());
    const std::int64_t tally_bytes =
        steps_.count() * parts_ * std::int64_t{sizeof(shared::StepTally)};
    scratch_ = workspace_.add(std::max(median_->workspace().bytes(), tally_bytes));
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    const DeviceMem medians = workspace, scratch = workspace + scratch_;
    const std::int64_t rows = steps_.count();
    median_->enqueue(chain, {buffers[stats::kInput], medians}, scratch);
    chain.launch(tally_, ceil_div(rows * parts_, tally_.group_size), buffers[stats::kInput], steps_,
                 parts_, std::int32_t{steps_.interleaved()}, medians, scratch);
    for (std::int64_t stride = 1; stride == 1 || stride < parts_;
         stride *= shared::TALLIES_JOINED) {
      const std::int64_t joints = ceil_div(parts_, stride * shared::TALLIES_JOINED);
      chain.launch(join_, ceil_div(rows * joints, join_.group_size), rows, parts_, stride, joints,
                   medians, scratch, buffers[stats::kOutput]);
    }
  }

 private:
  Rows steps_;
  std::unique_ptr<Launcher> median_;
  Kernel tally_;
  Kernel join_;
  std::int64_t parts_;  // Of a row.
  std::int64_t scratch_ = 0;
};

}  // namespace

std::unique_ptr<Launcher> make_step_level(const Runtime& runtime, const Choice<stats::Job>& median,
                                          const Job& job) {
  return std::make_unique<StepLevelLauncher>(runtime, median, job);
}

}  // namespace clsift::core::outliers
