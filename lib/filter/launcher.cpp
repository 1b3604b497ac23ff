// The launcher of a whole filter: its first kernel, the one for gaps, the planes, the samples that
// are left out, the held edges and the ratio.
#include "filter/left_out.hpp"
#include "filter/operation.hpp"
#include "runtime/arrays/planes.hpp"
#include "runtime/launching/by_planes.hpp"
#include "runtime/launching/mending.hpp"
#include "runtime/launching/sweep.hpp"

namespace clsift::core::filter {
namespace {

std::unique_ptr<Launcher> make_pass(const Runtime& runtime, const Pass& pass,
                                    const SlidingJob& job) {
  if (!pass.for_gaps) return pass.first.make(runtime, job);
  return std::make_unique<Mender>(
      pass.first.make(runtime, job), pass.for_gaps->make(runtime, job), kGaps,
      job.output.count() * ceil_div(job.output.length, shared::GAP_SEGMENT));
}

std::unique_ptr<Launcher> make_sliding(const Runtime& runtime, const Kernels& kernels,
                                       const SlidingJob& job) {
  if (kernels.passes.size() == 1) return make_pass(runtime, kernels.passes.front(), job);
  return std::make_unique<ByPlanes>(
      kernels.passes.size(), kOutput,
      kernels.planes * job.plane_stride * bytes_of(job.output.dtype), [&](std::size_t pass) {
        const std::int64_t first = static_cast<std::int64_t>(pass) * kernels.planes;
        return make_pass(runtime, kernels.passes[pass], job.of_planes(first, kernels.planes));
      });
}

// Held outputs need the statistic itself, and kernels don't see the samples that are left out. So
// with either a residual too is taken last.
class Finisher : public Launcher {
 public:
  Finisher(const Runtime& runtime, const Kernels& kernels, const Job& job) : job_(job) {
    const std::int64_t group_size = sweep_group_size(runtime.device());
    finish_ = Program(runtime, "filter/finish.cl",
                      type_defines(job.input().dtype).set("GROUP_SIZE", group_size))
                  .kernel("finish_outputs", group_size);
    SlidingJob statistics = job.sliding();
    statistics.residual = false;
    statistics.input = job.leaves_samples_out() ? job.input().packed() : job.input();
    statistics_ = make_sliding(runtime, kernels, statistics);
    if (job.leaves_samples_out()) statistics_ = leaving_out(runtime, job, std::move(statistics_));
    workspace_ = statistics_->workspace();
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    const Rows& output = job_.output();
    const std::int64_t first = job_.held_before;
    const std::int64_t end = output.length - job_.held_after;
    Buffers complete = buffers;
    complete[kOutput].offset += first * output.step * bytes_of(output.dtype);
    statistics_->enqueue(chain, complete, workspace);

    const std::int64_t planes = std::ssize(job_.options.quantiles);
    const Rows input = planes > 0 ? stacked(job_.input(), planes, 0) : job_.input();
    const std::int32_t relation = job_.ratio              ? shared::THE_RATIO
                                  : job_.options.residual ? shared::THE_RESIDUAL
                                                          : shared::THE_STATISTIC;
    const auto finish = [&](std::int64_t from, std::int64_t count, std::int64_t source) {
      sweep(chain, finish_, output.with_length(count), buffers[kInput], input, buffers[kOutput],
            output, from, source, job_.first_sample(), relation);
    };
    finish(0, first, first);
    finish(end, job_.held_after, end - 1);
    if (job_.needs_samples()) finish(first, end - first, -1);
  }

 private:
  Job job_;
  Kernel finish_;
  std::unique_ptr<Launcher> statistics_;
};

}  // namespace

std::unique_ptr<Launcher> make_launcher(const Runtime& runtime, const Kernels& kernels,
                                        const Job& job) {
  if (job.output().size() == 0) return std::make_unique<NothingToDo>();
  if (job.held_before + job.held_after > 0 || job.ratio || job.leaves_samples_out())
    return std::make_unique<Finisher>(runtime, kernels, job);
  return make_sliding(runtime, kernels, job.sliding());
}

}  // namespace clsift::core::filter
