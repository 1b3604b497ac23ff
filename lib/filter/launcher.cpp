#include "filter/launcher.hpp"

#include "filter/variants.hpp"

namespace clsift::core {
namespace {

class NothingToDo : public FilterLauncher {
 public:
  void enqueue(Chain&, const FilterBuffers&, DeviceMem) const override {}
};

// The held outputs need the statistic itself, so a residual is taken last, here.
class HoldLauncher : public FilterLauncher {
 public:
  HoldLauncher(Runtime& runtime, const FilterVariant& variant, const FilterJob& job)
      : job_(job),
        repeat_(Program(runtime, "filter/hold.cl", job.sliding.defines())
                    .kernel("repeat_statistic", runtime.device().group_size(64))) {
    SlidingJob complete = job.sliding;
    complete.residual = false;
    complete_ = filter_operation().make(runtime, variant, complete);
    workspace_ = complete_->workspace();
  }

  void enqueue(Chain& chain, const FilterBuffers& buffers, DeviceMem workspace) const override {
    const Rows& output = job_.output;
    const std::int64_t first = job_.held_before;
    const std::int64_t end = output.length - job_.held_after;
    complete_->enqueue(
        chain, {buffers.input, buffers.output + first * output.step * bytes_of(output.dtype)},
        workspace);
    KernelSliding sliding = job_.sliding.for_kernel();
    sliding.lead += first;
    const auto repeat = [&](std::int64_t from, std::int64_t count, std::int64_t source) {
      chain.launch(repeat_, ceil_div(output.count() * count, repeat_.group_size), buffers.input,
                   job_.sliding.input, buffers.output, output, sliding, from, count, source,
                   std::int32_t{output.interleaved()});
    };
    repeat(0, first, first);
    repeat(end, job_.held_after, end - 1);
    if (job_.sliding.residual) repeat(first, end - first, -1);
  }

 private:
  FilterJob job_;
  Kernel repeat_;
  std::unique_ptr<FilterLauncher> complete_;
};

}  // namespace

std::unique_ptr<FilterLauncher> make_filter_launcher(Runtime& runtime, const FilterVariant& variant,
                                                     const FilterJob& job) {
  if (job.output.size() == 0) return std::make_unique<NothingToDo>();
  if (job.held_before + job.held_after > 0) {
    return std::make_unique<HoldLauncher>(runtime, variant, job);
  }
  return filter_operation().make(runtime, variant, job.sliding);
}

}  // namespace clsift::core
