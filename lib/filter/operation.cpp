#include "filter/operation.hpp"

#include <algorithm>

namespace clsift::core::filter {
namespace {

// Each stretch of a signal reads a window's worth of samples again, so it should be this many long.
constexpr std::int64_t kWindowsInAStretch = 16;
constexpr std::int64_t kShortestEfficientStretch = 1024;

Cutting cutting_of(const Job& job) {
  const SlidingJob sliding = job.sliding();
  const Rows& input = job.input();
  const std::int64_t windows = sliding.output.length;
  if (windows == 0) return {.rows = input, .first_row = input.count()};
  // A signal under two windows long is not cut, since its padding may repeat.
  if (input.length < 2 * sliding.window) return {input, "one window"};
  const std::int64_t efficient =
      std::min(windows, std::max(kWindowsInAStretch * sliding.window, kShortestEfficientStretch));
  return {.rows = input,
          .least_piece = "one window",
          .positions = windows,
          .overlap = {sliding.window, sliding.lead, sliding.edge == CLSIFT_EDGE_WRAP,
                      job.held_before, job.held_after},
          .first_length = efficient,
          .abreast = input.interleaved() ? input.count() : 1,
          .efficient_size = efficient};
}

}  // namespace

Outcome call(const Runtime& runtime, const Job& job, const HostArrays& arrays) {
  const Kernels kernels = choose_kernels(runtime, job.sliding(), job.variant, Use::call);
  return run_in_pieces(runtime, kernels.first.row->names, arrays, cutting_of(job),
                       [&](Piece& piece) {
                         Job part = on_piece(job, piece);
                         part.options.lead += piece.first_sample - piece.stretch.begin;
                         if (!piece.starts_rows) part.held_before = 0;
                         if (!piece.ends_rows) part.held_after = 0;
                         piece.launcher = make_launcher(runtime, kernels, part);
                       });
}

Plan plan(const Runtime& runtime, const Job& job) {
  const Kernels kernels = choose_kernels(runtime, job.sliding(), job.variant, Use::plan);
  return {runtime, job.layouts, make_launcher(runtime, kernels, job), kernels.first.row->names,
          table().job_class(job.sliding())};
}

}  // namespace clsift::core::filter
