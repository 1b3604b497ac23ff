// Launches cl_kernels/outliers/ends.h.
#include "outliers/ends.hpp"

#include <algorithm>

#include "filter/operation.hpp"
#include "runtime/launching/sweep.hpp"

namespace clsift::core::outliers {
namespace {

// A look at each hit's own window could take the square of a wide one.
constexpr std::int64_t kWidestQuickLook = 4096;

// The residuals whose windows lie within their row; the end may come before the begin.
Segment residuals_inside(const Job& job) {
  const filter::Job& baseline = job.whole_baseline;
  if (baseline.ranges) return baseline.ranges->outputs_inside();
  const std::int64_t first = baseline.options.before - baseline.first_sample();
  return {first, first + job.input().length - baseline.options.window + 1};
}

EndFilter filter_for(const Job& job, Segment residuals) {
  EndFilter part{job.window_mads()};
  filter::Job& mads = part.job;
  Segment windows = residuals, samples{0, job.input().length};
  if (mads.held_before + mads.held_after > 0) {
    // All of an end's residuals hold one window.
    windows.begin = residuals.begin == 0 ? 0 : samples.end - mads.options.window;
    windows.end = windows.begin + 1;
    mads.held_before = mads.held_after = 0;
  }
  if (mads.ranges) {
    samples = mads.ranges->samples_for(windows, false);
    part.input_offset = samples.begin * job.input().step * bytes_of(job.input().dtype);
    part.ranges_offset = mads.ranges->entries_for(windows).begin * mads.options.ranges->strides[0] *
                         bytes_of(DType::int64);
  }
  mads.start_at(samples.begin, windows.begin);
  mads.layouts = {job.input().with_length(samples.length()),
                  job.residuals().with_length(windows.length()).packed()};
  return part;
}

}  // namespace

std::vector<End> choose_ends(const Runtime& runtime, const Job& job) {
  const std::int64_t length = job.residuals().length;
  const Segment inside = residuals_inside(job);
  const Segment first{0, std::min(inside.begin, length)};
  std::vector<End> ends;
  for (const Segment end : {first, Segment{std::max(inside.end, first.end), length}}) {
    if (end.length() <= 0) continue;
    const filter::SlidingJob mads = filter_for(job, end).job.sliding();
    // The marks let it pass over what holds no hit.
    ends.push_back({end, {{{choose_for_marks(runtime, filter::table(), mads)}}}});
  }
  return ends;
}

EndLauncher::EndLauncher(const Runtime& runtime, const End& end, const Job& job,
                         const shared::Test& test)
    : test_(test),
      input_rows_(job.input()),
      residual_rows_(job.residuals()),
      filter_(filter_for(job, end.residuals)),
      mad_rows_(filter_.job.output()),
      mads_(filter::make_launcher(runtime, end.mads, filter_.job)),
      mark_(job.kernel(runtime, "outliers/thresholds.cl", "mark_end")),
      clear_(job.kernel(runtime, "outliers/thresholds.cl", "clear_end")) {
  workspace_.add(mad_rows_.bytes());
  const std::int64_t length = end.residuals.length();
  const filter::Job& baseline = job.whole_baseline;
  const bool is_held = baseline.held_before + baseline.held_after > 0;
  const std::int64_t window = baseline.options.window;
  end_ = {.first = end.residuals.begin,
          .segment = is_held ? length : std::int64_t{shared::GAP_SEGMENT},
          // With ranges the filter takes no marks.
          .row_marks = baseline.ranges ? 0 : ceil_div(mad_rows_.length, shared::GAP_SEGMENT),
          .window = is_held || window > kWidestQuickLook ? 0 : window,
          .before = baseline.options.before,
          .edge = baseline.options.edge,
          .is_median = job.has_median_baseline ? 1 : 0};
  mad_rows_.length = length;
  if (is_held) mad_rows_.step = 0;
  mark_words_ = ceil_div(mad_rows_.count() * end_.row_marks, 4);
  marks_ = workspace_.add(4 * mark_words_);
  scratch_ = workspace_.add(mads_->workspace().bytes());
}

void EndLauncher::enqueue(Chain& chain, const EndBuffers& buffers, DeviceMem workspace) const {
  const Rows swept = residual_rows_.with_length(mad_rows_.length);
  const DeviceMem marks = mark_words_ > 0 ? workspace + marks_ : DeviceMem{};
  if (mark_words_ > 0) {
    chain.fill(marks, mark_words_, std::uint32_t{0});
    sweep(chain, mark_, swept, test_, end_, buffers.input, input_rows_, buffers.residuals,
          residual_rows_, buffers.above, buffers.below, buffers.centers, marks);
  }
  mads_->enqueue(chain,
                 {buffers.input + filter_.input_offset, workspace, marks,
                  buffers.ranges + filter_.ranges_offset},
                 workspace + scratch_);
  sweep(chain, clear_, swept, test_, end_, buffers.residuals, residual_rows_, buffers.above,
        buffers.below, buffers.centers, workspace, mad_rows_, marks);
}

}  // namespace clsift::core::outliers
