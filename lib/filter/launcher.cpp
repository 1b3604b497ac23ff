// The launcher of a whole filter: its first kernel, the one for gaps, and the held edges.
#include "filter/operation.hpp"

namespace clsift::core::filter {
namespace {

class NothingToDo : public Launcher {
 public:
  void enqueue(Chain&, const Buffers&, DeviceMem) const override {}
};

class GapMender : public Launcher {
 public:
  GapMender(const Runtime& runtime, const Kernels& kernels, const SlidingJob& job)
      : complete_(kernels.first.make(runtime, job)),
        general_(kernels.for_gaps->make(runtime, job)),
        gap_words_(
            ceil_div(job.output.count() * ceil_div(job.output.length, shared::GAP_STRETCH), 4)) {
    workspace_.add(4 * gap_words_);
    scratch_ =
        workspace_.add(std::max(complete_->workspace().bytes(), general_->workspace().bytes()));
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    const Buffers with_gaps{buffers[kInput], buffers[kOutput], workspace};
    chain.fill(with_gaps[kGaps], gap_words_, std::uint32_t{0});
    complete_->enqueue(chain, with_gaps, workspace + scratch_);
    general_->enqueue(chain, with_gaps, workspace + scratch_);
  }

 private:
  std::unique_ptr<Launcher> complete_;
  std::unique_ptr<Launcher> general_;
  std::int64_t gap_words_;
  std::int64_t scratch_ = 0;
};

std::unique_ptr<Launcher> make_sliding(const Runtime& runtime, const Kernels& kernels,
                                       const SlidingJob& job) {
  if (kernels.for_gaps) return std::make_unique<GapMender>(runtime, kernels, job);
  return kernels.first.make(runtime, job);
}

// The held outputs need the statistic itself, so a residual is taken last, here.
class HoldLauncher : public Launcher {
 public:
  HoldLauncher(const Runtime& runtime, const Kernels& kernels, const Job& job)
      : job_(job),
        repeat_(Program(runtime, "filter/hold.cl", type_defines(job.input().dtype))
                    .kernel("repeat_statistic", runtime.device().group_size(64))) {
    SlidingJob complete = job.sliding();
    complete.residual = false;
    complete_ = make_sliding(runtime, kernels, complete);
    workspace_ = complete_->workspace();
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    const Rows& output = job_.output();
    const std::int64_t first = job_.held_before;
    const std::int64_t end = output.length - job_.held_after;
    complete_->enqueue(
        chain, {buffers[kInput], buffers[kOutput] + first * output.step * bytes_of(output.dtype)},
        workspace);
    shared::Sliding sliding = job_.sliding().for_kernel();
    sliding.lead += first;
    const auto repeat = [&](std::int64_t from, std::int64_t count, std::int64_t source) {
      chain.launch(repeat_, ceil_div(output.count() * count, repeat_.group_size), buffers[kInput],
                   job_.input(), buffers[kOutput], output, sliding, from, count, source,
                   std::int32_t{output.interleaved()});
    };
    repeat(0, first, first);
    repeat(end, job_.held_after, end - 1);
    if (job_.options.residual) repeat(first, end - first, -1);
  }

 private:
  Job job_;
  Kernel repeat_;
  std::unique_ptr<Launcher> complete_;
};

}  // namespace

std::unique_ptr<Launcher> make_launcher(const Runtime& runtime, const Kernels& kernels,
                                        const Job& job) {
  if (job.output().size() == 0) return std::make_unique<NothingToDo>();
  if (job.held_before + job.held_after > 0) {
    return std::make_unique<HoldLauncher>(runtime, kernels, job);
  }
  return make_sliding(runtime, kernels, job.sliding());
}

}  // namespace clsift::core::filter
