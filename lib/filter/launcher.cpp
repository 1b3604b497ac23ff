// The launcher of a whole filter: its first kernel, the one for gaps, the planes, the samples that
// are left out, the held edges, the ratio and a type that is kept.
#include <utility>

#include "filter/left_out.hpp"
#include "filter/operation.hpp"
#include "runtime/arrays/planes.hpp"
#include "runtime/launching/copier.hpp"
#include "runtime/launching/sweep.hpp"

namespace clsift::core::filter {
namespace {

// The last kernel finds the MADs and the medians at the start of its workspace.
std::unique_ptr<Launcher> make_with_spreads(const Runtime& runtime, const Kernels& kernels,
                                            const SlidingJob& job, std::int64_t marks) {
  std::unique_ptr<Launcher> last = kernels.passes.front().first.make(runtime, job);
  std::vector<std::unique_ptr<Launcher>> passes;
  std::int64_t most_bytes = 0;
  for (const auto& pass : kernels.for_spreads) {
    passes.push_back(pass.make(runtime, spreads_job(job, passes.size()), kGaps, marks));
    most_bytes = std::max(most_bytes, passes.back()->workspace().bytes());
  }
  const std::int64_t plane_bytes = job.output.bytes();
  Workspace parts(2 * plane_bytes);
  const std::int64_t scratch = parts.add(most_bytes);
  return launcher_of(parts, [=, all = std::move(passes), last = std::move(last)](
                                Chain& chain, const Buffers& buffers, DeviceMem workspace) {
    Buffers for_spreads = buffers;
    for_spreads[kOutput] = workspace;
    for (const std::unique_ptr<Launcher>& pass : all) {
      pass->enqueue(chain, for_spreads, workspace + scratch);
      for_spreads[kOutput].offset += plane_bytes;
    }
    last->enqueue(chain, buffers, workspace);
  });
}

std::unique_ptr<Launcher> make_sliding(const Runtime& runtime, const Kernels& kernels,
                                       const SlidingJob& job) {
  const std::int64_t marks = job.output.count() * ceil_div(job.output.length, shared::GAP_SEGMENT);
  if (!kernels.for_spreads.empty()) return make_with_spreads(runtime, kernels, job, marks);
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

// A held window is the same for all its outputs, but each has another sample to rank in it.
std::unique_ptr<Launcher> make_held_ranks(const Runtime& runtime, const Job& job,
                                          std::int64_t first, std::int64_t count) {
  SlidingJob held = job.sliding();
  held.edge = CLSIFT_EDGE_HOLD;
  held.output = held.output.with_length(count);
  held.lead = held.before - (job.first_sample() + first);
  return direct_entry().make(runtime, held, {});
}

// Held outputs need the statistic itself, and kernels don't see the samples that are left out. So
// with either a residual too is taken last.
std::unique_ptr<Launcher> make_finisher(const Runtime& runtime, const Kernels& kernels,
                                        const Job& job) {
  const Kernel kernel =
      sweep_kernel(runtime, "filter/finish.cl", job.input().dtype, "finish_outputs");
  SlidingJob sliding = job.sliding();
  sliding.residual = false;
  sliding.input = job.leaves_samples_out() ? job.input().packed() : job.input();
  std::shared_ptr<const Launcher> statistics = make_sliding(runtime, kernels, sliding);
  if (job.leaves_samples_out()) statistics = leaving_out(runtime, job, statistics);
  const std::int64_t first = job.held_before, end = job.output().length - job.held_after;
  std::shared_ptr<const Launcher> ranks_before, ranks_after;
  if (job.options.need() == kStanding && job.held_before + job.held_after > 0) {
    ranks_before = make_held_ranks(runtime, job, 0, first);
    ranks_after = make_held_ranks(runtime, job, end, job.held_after);
  }
  return launcher_of(
      statistics->workspace(), [=](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
        const Rows& output = job.output();
        const auto from = [&](std::int64_t position) {
          Buffers shifted = buffers;
          shifted[kOutput].offset += position * output.step * bytes_of(output.dtype);
          return shifted;
        };
        statistics->enqueue(chain, from(first), workspace);
        if (ranks_before) {
          ranks_before->enqueue(chain, buffers, {});
          return ranks_after->enqueue(chain, from(end), {});
        }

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
        if (relation != shared::THE_STATISTIC) finish(first, end - first, -1);
      });
}

// The kernels write the working type, to the start of the workspace.
std::unique_ptr<Launcher> make_for_integers(const Runtime& runtime, const Kernels& kernels,
                                            const Job& job) {
  Job working = job;
  working.layouts[kOutput] = job.output().with_dtype(working_type(job.output().dtype)).packed();
  const std::shared_ptr<const Launcher> filter = make_launcher(runtime, kernels, working);
  const Copier copier(runtime, working.output(), job.output());
  Workspace parts(working.output().bytes());
  const std::int64_t scratch = parts.add(filter->workspace().bytes());
  return launcher_of(parts, [=](Chain& chain, Buffers buffers, DeviceMem workspace) {
    const DeviceMem output = std::exchange(buffers[kOutput], workspace);
    filter->enqueue(chain, buffers, workspace + scratch);
    copier.enqueue(chain, workspace, output);
  });
}

}  // namespace

std::unique_ptr<Launcher> make_launcher(const Runtime& runtime, const Kernels& kernels,
                                        const Job& job) {
  if (job.output().size() == 0) return nothing_to_do();
  if (!is_float(job.output().dtype)) return make_for_integers(runtime, kernels, job);
  if (job.held_before + job.held_after > 0 || job.ratio || job.leaves_samples_out())
    return make_finisher(runtime, kernels, job);
  return make_sliding(runtime, kernels, job.sliding());
}

}  // namespace clsift::core::filter
