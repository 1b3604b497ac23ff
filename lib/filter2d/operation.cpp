// A call on host memory cuts wide images into *bands* of columns. The pipeline then cuts each band
// by images and by rows.
#include "filter2d/operation.hpp"

#include <algorithm>

#include "filter/operation.hpp"
#include "pieces/large_integers.hpp"
#include "runtime/arrays/planes.hpp"

namespace clsift::core::filter2d {
namespace {

// A piece reads a window's worth of samples again on each axis, so it should be this many long.
constexpr std::int64_t kWindowsInAPiece = 8;
constexpr std::int64_t kLowestEfficientPiece = 128;
constexpr std::int64_t kNarrowestEfficientBand = 2048;

// The variants have the same names in both operations, but their kernels don't.
filter::Job line_of(const Job& job) {
  filter::Job line = *job.line;
  for (const Row<Job>& row : table().rows) {
    if (line.variant == row.names.kernel) line.variant = row.names.variant;
  }
  return line;
}

// An axis under two windows long is not cut, since its padding may repeat.
bool can_cut(const AxisWindow& along, std::int64_t samples) { return samples >= 2 * along.window; }

Overlap overlap_of(const Job& job, const AxisWindow& along) {
  return {along.window, along.lead, job.edge == CLSIFT_EDGE_WRAP};
}

std::int64_t efficient_height(const Job& job) {
  if (!can_cut(job.y, job.input().length)) return job.output().length;
  return std::min(job.output().length,
                  std::max(kWindowsInAPiece * job.y.window, kLowestEfficientPiece));
}

// The job for so many outputs from the middle of one image.
Job trial_part(Job job, std::int64_t height, std::int64_t width) {
  const auto image = [](DType dtype, std::int64_t rows, std::int64_t columns) {
    return Rows{dtype, rows, columns, 1, {columns}, {1}};
  };
  job.layouts = {image(job.input().dtype, height + job.y.window - 1, width + job.x.window - 1),
                 image(job.output().dtype, height, width)};
  return job;
}

// Either the least piece of every band fits, or bands are one output wide and so all alike. A
// refusal thus comes before anything is written.
std::int64_t band_width(const Runtime& runtime, const Kernels& kernels, const Job& job,
                        std::int64_t budget) {
  std::int64_t height = efficient_height(job), width = width_of(job.output());
  if (!can_cut(job.x, width_of(job.input()))) return width;
  while (width > 1) {
    const Job part = trial_part(job, height, width);
    const std::int64_t arrays = part.input().bytes() + part.output().bytes();
    const std::int64_t bytes = arrays + kernels.make(runtime, part)->workspace().bytes();
    const bool fits = bytes <= std::min(budget, runtime.device().max_allocation);
    if (fits && (arrays <= kCopiedPieceBytes || width < 2 * kNarrowestEfficientBand)) break;
    const bool is_tall = height * job.x.window > width * job.y.window;
    const bool lowers = !fits && is_tall && height > 1 && can_cut(job.y, job.input().length);
    (lowers ? height : width) = ceil_div(lowers ? height : width, 2);
  }
  return width;
}

Cutting cutting_of(const Job& job, Stretch band) {
  const Rows images = first_plane(job.input());
  Cutting cutting{images, "one window"};
  if (can_cut(job.y, images.length)) {
    cutting.positions = job.output().length;
    cutting.overlap = overlap_of(job, job.y);
    cutting.first_length = cutting.efficient_size = efficient_height(job);
    cutting.abreast = images.interleaved() ? images.count() : 1;
  }
  if (band.length() < width_of(job.output()))
    cutting.band = {band, overlap_of(job, job.x).samples_for(band, width_of(job.input()))};
  return cutting;
}

Job part_of(const Job& job, const Cutting& cutting, const Piece& piece) {
  Job part = on_piece(job, piece);
  part.y.lead += piece.first_sample - piece.stretch.begin;
  if (cutting.band) part.x.lead += cutting.band->with_overlap.begin - cutting.band->own.begin;
  return part;
}

}  // namespace

Outcome call(const Runtime& runtime, const Job& job, const HostArrays& arrays) {
  if (job.line) return filter::call(runtime, line_of(job), arrays);
  if (job.residual) refuse_large_integers(runtime, *arrays[kInput], "a residual");
  const Kernels kernels = choose_kernels(runtime, job, Use::call);
  Pipeline pipeline(runtime);
  const std::int64_t columns = job.output().size() > 0 ? width_of(job.output()) : 0;
  const std::int64_t width = columns > 0 ? band_width(runtime, kernels, job, pipeline.budget()) : 1;
  const auto share = [&](std::int64_t done) {
    return static_cast<double>(done) / static_cast<double>(columns);
  };
  for (std::int64_t left = 0; left < columns; left += width) {
    const Stretch band{left, std::min(left + width, columns)};
    const Cutting cutting = cutting_of(job, band);
    pipeline.run(
        arrays, cutting,
        [&](Piece& piece) { piece.launcher = kernels.make(runtime, part_of(job, cutting, piece)); },
        {0, share(band.begin), share(band.end)});
  }
  return pipeline.finish(kernels.first.row->names);
}

Plan plan(const Runtime& runtime, const Job& job) {
  if (job.line) return filter::plan(runtime, line_of(job));
  const Kernels kernels = choose_kernels(runtime, job, Use::plan);
  return {runtime, job.layouts, kernels.make(runtime, job), kernels.first.row->names,
          table().job_class(job)};
}

}  // namespace clsift::core::filter2d
