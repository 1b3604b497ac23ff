// The launcher of a whole filter: its first kernel, the one for gaps, the planes, the samples that
// are left out, the held edges and the ratio.
#include "filter/left_out.hpp"
#include "filter/operation.hpp"
#include "runtime/arrays/planes.hpp"
#include "runtime/launching/sweep.hpp"

namespace clsift::core::filter {
namespace {

std::unique_ptr<Launcher> make_sliding(const Runtime& runtime, const Kernels& kernels,
                                       const SlidingJob& job) {
  const std::int64_t marks = job.output.count() * ceil_div(job.output.length, shared::GAP_SEGMENT);
  if (kernels.passes.size() == 1) return kernels.passes.front().make(runtime, job, kGaps, marks);
  // One pass follows the other, on one workspace.
  std::vector<std::unique_ptr<Launcher>> passes;
  std::int64_t most_bytes = 0;
  for (const auto& pass : kernels.passes) {
    const SlidingJob own = job.of_planes(std::ssize(passes) * kernels.planes, kernels.planes);
    passes.push_back(pass.make(runtime, own, kGaps, marks));
    most_bytes = std::max(most_bytes, passes.back()->workspace().bytes());
  }
  const std::int64_t pass_bytes = kernels.planes * job.plane_stride * bytes_of(job.output.dtype);
  const Workspace parts(most_bytes);
  return launcher_of(
      parts, [=, all = std::move(passes)](Chain& chain, Buffers buffers, DeviceMem workspace) {
        for (const std::unique_ptr<Launcher>& pass : all) {
          pass->enqueue(chain, buffers, workspace);
          buffers[kOutput].offset += pass_bytes;
        }
      });
}

// Held outputs need the statistic itself, and kernels don't see the samples that are left out. So
// with either a residual too is taken last.
std::unique_ptr<Launcher> make_finisher(const Runtime& runtime, const Kernels& kernels,
                                        const Job& job) {
  const std::int64_t group_size = sweep_group_size(runtime.device());
  const Kernel kernel = Program(runtime, "filter/finish.cl",
                                type_defines(job.input().dtype).set("GROUP_SIZE", group_size))
                            .kernel("finish_outputs", group_size);
  SlidingJob sliding = job.sliding();
  sliding.residual = false;
  sliding.input = job.leaves_samples_out() ? job.input().packed() : job.input();
  std::shared_ptr<const Launcher> statistics = make_sliding(runtime, kernels, sliding);
  if (job.leaves_samples_out()) statistics = leaving_out(runtime, job, statistics);
  return launcher_of(
      statistics->workspace(), [=](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
        const Rows& output = job.output();
        const std::int64_t first = job.held_before;
        const std::int64_t end = output.length - job.held_after;
        Buffers complete = buffers;
        complete[kOutput].offset += first * output.step * bytes_of(output.dtype);
        statistics->enqueue(chain, complete, workspace);

        const std::int64_t planes = std::ssize(job.options.quantiles);
        const Rows input = planes > 0 ? stacked(job.input(), planes, 0) : job.input();
        const std::int32_t relation = job.ratio              ? shared::THE_RATIO
                                      : job.options.residual ? shared::THE_RESIDUAL
                                                             : shared::THE_STATISTIC;
        const auto finish = [&](std::int64_t from, std::int64_t count, std::int64_t source) {
          sweep(chain, kernel, output.with_length(count), buffers[kInput], input, buffers[kOutput],
                output, from, source, job.first_sample(), relation);
        };
        finish(0, first, first);
        finish(end, job.held_after, end - 1);
        if (job.needs_samples()) finish(first, end - first, -1);
      });
}

}  // namespace

std::unique_ptr<Launcher> make_launcher(const Runtime& runtime, const Kernels& kernels,
                                        const Job& job) {
  if (job.output().size() == 0) return nothing_to_do();
  if (job.held_before + job.held_after > 0 || job.ratio || job.leaves_samples_out())
    return make_finisher(runtime, kernels, job);
  return make_sliding(runtime, kernels, job.sliding());
}

}  // namespace clsift::core::filter
