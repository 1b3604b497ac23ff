#include "filter2d/operation.hpp"

#include <algorithm>

#include "filter/operation.hpp"
#include "filter2d/tiles.hpp"
#include "pieces/large_integers.hpp"
#include "runtime/arrays/planes.hpp"

namespace clsift::core::filter2d {
namespace {

// A piece reads a window's worth of samples again on each axis, so it should be this many long.
constexpr std::int64_t kWindowsInAPiece = 8;
constexpr std::int64_t kLowestEfficientPiece = 128;
constexpr std::int64_t kNarrowestEfficientPiece = 2048;

// The variants have the same names in both operations, but their kernels don't.
filter::Job filter_of(const Job& job) {
  filter::Job as_filter = *job.as_filter;
  for (const Entry& entry : table().kernels) {
    if (as_filter.variant == entry.names.kernel) as_filter.variant = entry.names.variant;
  }
  return as_filter;
}

std::unique_ptr<Launcher> make_launcher(const Runtime& runtime, const Pass<Job>& kernels,
                                        const Job& job) {
  if (job.output().size() == 0) return nothing_to_do();
  return kernels.make(runtime, job, kGaps, Tiles(job, shared::GAP_CELL, shared::GAP_CELL).count());
}

CutAxis cut_axis(const Job& job, int axis, const AxisWindow& along, std::int64_t efficient_side) {
  // An axis under two windows long is not cut, since its padding may repeat.
  if (job.input().extent(axis) < 2 * along.window) return {};
  const std::int64_t outputs = job.output().extent(axis);
  return {outputs,
          {along.window, along.lead, job.edge == CLSIFT_EDGE_WRAP},
          std::min(outputs, efficient_side)};
}

// For so many outputs from the middle of one image.
MemoryUse use_of(const Runtime& runtime, const Pass<Job>& kernels, Job job, std::int64_t height,
                 std::int64_t width) {
  const auto image = [](DType dtype, std::int64_t rows, std::int64_t columns) {
    return Rows{dtype, rows, columns, 1, {columns}, {1}};
  };
  job.layouts = {image(runtime.device().sample_type(job.input().dtype), height + job.y.window - 1,
                       width + job.x.window - 1),
                 image(job.output().dtype, height, width)};
  const std::int64_t arrays = job.input().bytes() + job.output().bytes();
  return {.arrays = arrays,
          .total = arrays + make_launcher(runtime, kernels, job)->workspace().bytes()};
}

Cutting cutting_of(const Runtime& runtime, const Pass<Job>& kernels, const Job& job) {
  const Rows images = first_plane(job.input());
  if (job.output().size() == 0) return {.rows = images, .first_row = images.count()};
  const CutAxis y =
      cut_axis(job, 0, job.y, std::max(kWindowsInAPiece * job.y.window, kLowestEfficientPiece));
  const bool is_y_cut = y.positions > 1;
  return {.rows = images,
          .least_piece = "one window",
          .axes = {y, cut_axis(job, 1, job.x, kNarrowestEfficientPiece)},
          .abreast = is_y_cut && images.interleaved() ? images.count() : 1,
          .efficient_size = y.efficient_side,
          .use_of_box = [&, is_y_cut](const Sides& sides) {
            return use_of(runtime, kernels, job, is_y_cut ? sides[0] : job.output().length,
                          sides[1]);
          }};
}

Job part_of(const Job& job, const Piece& piece) {
  Job part = on_piece(job, piece);
  part.y.lead += piece.first_sample[0] - piece.box[0].begin;
  part.x.lead += piece.first_sample[1] - piece.box[1].begin;
  return part;
}

}  // namespace

Forecast forecast(const Runtime& runtime, const Job& job) {
  if (job.as_filter) return filter::forecast(runtime, filter_of(job));
  return choose_kernels(runtime, job, Use::plan).first.forecast(runtime, job);
}

Outcome call(const Runtime& runtime, const Job& job, const HostArrays& arrays) {
  if (job.as_filter) return filter::call(runtime, filter_of(job), arrays);
  if (job.residual) refuse_large_integers(runtime, *arrays[kInput], "a residual");
  const Pass<Job> kernels = choose_kernels(runtime, job, Use::call);
  return run_in_pieces(
      runtime, kernels.first.names(), arrays, cutting_of(runtime, kernels, job),
      [&](Piece& piece) { piece.launcher = make_launcher(runtime, kernels, part_of(job, piece)); });
}

Plan plan(const Runtime& runtime, const Job& job) {
  if (job.as_filter) return filter::plan(runtime, filter_of(job));
  const Pass<Job> kernels = choose_kernels(runtime, job, Use::plan);
  return {runtime, job.layouts, make_launcher(runtime, kernels, job), kernels.first.names(),
          table().job_class(job)};
}

}  // namespace clsift::core::filter2d
