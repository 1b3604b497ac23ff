#include "filter/operation.hpp"

#include <algorithm>

#include "filter/costs.hpp"
#include "pieces/large_integers.hpp"
#include "runtime/kept_type.hpp"

namespace clsift::core::filter {
namespace {

// Each segment of a signal reads a window's worth of samples again, so it should be this many long.
constexpr std::int64_t kWindowsInASegment = 16;
constexpr std::int64_t kShortestEfficientSegment = 1024;

Cutting cutting_of(const Job& job) {
  const SlidingJob sliding = job.sliding();
  const Rows& input = job.input();
  const std::int64_t windows = sliding.output.length;
  if (windows == 0) return {.rows = input, .first_row = input.count()};
  // A signal under two windows long is not cut, since its padding may repeat.
  if (!job.ranges && input.length < 2 * sliding.window)
    return {.rows = input, .least_piece = "one window", .effort = effort_of_short_signals(sliding)};
  // Ranges may step over many samples.
  const std::int64_t step = std::max<std::int64_t>(job.ranges ? input.length / windows : 1, 1);
  const std::int64_t efficient = std::min(
      windows,
      ceil_div(std::max(kWindowsInASegment * sliding.window, kShortestEfficientSegment), step));
  const Halo halo{sliding.window, sliding.lead, sliding.edge == CLSIFT_EDGE_WRAP};
  Cutting cutting{.rows = input,
                  .least_piece = "one window",
                  .axes = {CutAxis{windows, halo, efficient}},
                  .abreast = input.interleaved() ? input.count() : 1,
                  .efficient_size = efficient,
                  .effort = effort_of(sliding)};
  // The held outputs go with the first and the last window.
  cutting.elements_for[kOutput] = [&job, windows](Segment own) {
    return Segment{own.begin == 0 ? 0 : job.held_before + own.begin,
                   own.end == windows ? job.output().length : job.held_before + own.end};
  };
  if (job.ranges) {
    cutting.elements_for[kInput] = [&job](Segment own) {
      return job.ranges->samples_for(own, job.needs_samples());
    };
    cutting.elements_for[kRanges] = [&job](Segment own) { return job.ranges->entries_for(own); };
  }
  return cutting;
}

Job part_of(const Job& job, const Piece& piece) {
  Job part = on_piece(job, piece);
  part.options.ranges = piece.layouts[kRanges];
  part.start_at(piece.first_sample[0], piece.box[0].begin);
  if (!piece.starts_rows) part.held_before = 0;
  if (!piece.ends_rows) part.held_after = 0;
  return part;
}

}  // namespace

Forecast forecast(const Runtime& runtime, const Job& job) {
  const SlidingJob sliding = job.sliding();
  return choose_kernels(runtime, sliding, job.variant, Use::plan).forecast(runtime, sliding);
}

Outcome call(const Runtime& runtime, const Job& job, HostArrays arrays) {
  const Estimator& estimator = estimator_of(job.options.statistic);
  if (job.options.residual || !estimator.is_level)
    refuse_large_integers(runtime, *arrays[kInput],
                          estimator.is_level ? "a residual" : estimator.name);
  if (!is_float(job.output().dtype)) refuse_large_integers(runtime, *arrays[kInput], kKeptType);
  if (job.ranges) job.ranges->add_to(arrays, kRanges);
  const Kernels kernels = choose_kernels(runtime, job.sliding(), job.variant, Use::call);
  return run_in_pieces(runtime, kernels.names(), arrays, cutting_of(job), [&](Piece& piece) {
    piece.launcher = make_launcher(runtime, kernels, part_of(job, piece));
  });
}

Plan plan(const Runtime& runtime, const Job& job) {
  check_kept_type_of_plan(job.output().dtype);
  const Kernels kernels = choose_kernels(runtime, job.sliding(), job.variant, Use::plan);
  std::unique_ptr<Launcher> launcher = make_launcher(runtime, kernels, job);
  if (job.ranges) launcher = job.ranges->bound_to(runtime, std::move(launcher), kRanges);
  return {runtime, job.layouts, std::move(launcher), kernels.names(),
          table().job_class(job.sliding())};
}

}  // namespace clsift::core::filter
