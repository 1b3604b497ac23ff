#include "filter2d/operation.hpp"

#include <algorithm>

#include "filter/operation.hpp"
#include "filter2d/tiles.hpp"
#include "pieces/large_integers.hpp"
#include "runtime/kept_type.hpp"

namespace clsift::core::filter2d {
namespace {

// A piece reads a window's worth of samples again on each axis, so it should be this many long.
constexpr std::int64_t kWindowsInAPiece = 8;
constexpr std::int64_t kThinnestEfficientPiece = 16;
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
  return kernels.make(runtime, job, kGaps,
                      Tiles(job, {1, shared::GAP_CELL, shared::GAP_CELL}).count());
}

CutAxis cut_axis(const Job& job, int axis, const AxisWindow& along, std::int64_t least_side) {
  // An axis under two windows long is not cut, since its padding may repeat.
  if (job.input().extent(axis) < 2 * along.window) return {};
  const std::int64_t outputs = job.output().extent(axis);
  return {outputs,
          {along.window, along.lead, job.edge == CLSIFT_EDGE_WRAP},
          std::min(outputs, std::max(kWindowsInAPiece * along.window, least_side))};
}

// Whether the kernel takes the arrays in their own type, where a device would convert them.
bool is_narrow(const Pass<Job>& kernels, const Job& job) {
  return kernels.first.entry->takes.narrow_lanes && job.suits_narrow_lanes();
}

// For a box of outputs from the middle of one image or volume.
MemoryUse use_of(const Runtime& runtime, const Pass<Job>& kernels, Job job, const Sides& outputs) {
  const bool stays = is_narrow(kernels, job);
  const auto box = [&](DType given, const Sides& sides) {
    const DType dtype = stays ? given : runtime.device().sample_type(given);
    const auto [length, width, height] = sides;
    return job.is_volume() ? Rows{dtype, length, height * width, 2, {height, width}, {width, 1}}
                           : Rows{dtype, length, width, 1, {width}, {1}};
  };
  Sides samples = outputs;
  samples[0] += job.z.window - 1;
  samples[1] += job.x.window - 1;
  samples.at(job.y_axis()) += job.y.window - 1;
  job.layouts = {box(job.input().dtype, samples), box(job.output().dtype, outputs)};
  const std::int64_t arrays = job.input().bytes() + job.output().bytes();
  return {.arrays = arrays,
          .total = arrays + make_launcher(runtime, kernels, job)->workspace().bytes()};
}

Cutting cutting_of(const Runtime& runtime, const Pass<Job>& kernels, const Job& job) {
  const Rows images = job.images_of(job.input());
  if (job.output().size() == 0) return {.rows = images, .first_row = images.count()};
  PerAxis<CutAxis> axes{};
  axes[1] = cut_axis(job, 1, job.x, kNarrowestEfficientPiece);
  axes.at(job.y_axis()) = cut_axis(job, job.y_axis(), job.y, kLowestEfficientPiece);
  if (job.is_volume()) axes[0] = cut_axis(job, 0, job.z, kThinnestEfficientPiece);
  return {.rows = images,
          .least_piece = "one window",
          .axes = axes,
          .abreast = axes[0].positions > 1 && images.interleaved() ? images.count() : 1,
          .efficient_size = axes[0].efficient_side,
          .use_of_box = [&, axes](Sides sides) {
            for (int axis = 0; axis < (job.is_volume() ? 3 : 2); ++axis) {
              if (axes.at(axis).positions == 1) sides.at(axis) = job.output().extent(axis);
            }
            return use_of(runtime, kernels, job, sides);
          }};
}

Job part_of(const Job& job, const Piece& piece) {
  Job part = on_piece(job, piece);
  const auto shift = [&](int axis) {
    return piece.first_sample.at(axis) - piece.box.at(axis).begin;
  };
  if (job.is_volume()) part.z.lead += shift(0);
  part.y.lead += shift(job.y_axis());
  part.x.lead += shift(1);
  return part;
}

}  // namespace

Forecast forecast(const Runtime& runtime, const Job& job) {
  if (job.as_filter) return filter::forecast(runtime, filter_of(job));
  return choose_kernels(runtime, job, Use::plan).first.forecast(runtime, job);
}

Outcome call(const Runtime& runtime, const Job& job, HostArrays arrays) {
  if (job.as_filter) return filter::call(runtime, filter_of(job), arrays);
  if (job.residual) refuse_large_integers(runtime, *arrays[kInput], "a residual");
  if (!is_float(job.output().dtype)) refuse_large_integers(runtime, *arrays[kInput], kKeptType);
  const Pass<Job> kernels = choose_kernels(runtime, job, Use::call);
  for (const int id : {kInput, kOutput}) arrays[id]->role.holds_samples = !is_narrow(kernels, job);
  return run_in_pieces(
      runtime, kernels.first.names(), arrays, cutting_of(runtime, kernels, job),
      [&](Piece& piece) { piece.launcher = make_launcher(runtime, kernels, part_of(job, piece)); });
}

Plan plan(const Runtime& runtime, const Job& job) {
  if (job.as_filter) return filter::plan(runtime, filter_of(job));
  check_kept_type_of_plan(job.output().dtype);
  const Pass<Job> kernels = choose_kernels(runtime, job, Use::plan);
  return {runtime, job.layouts, make_launcher(runtime, kernels, job), kernels.first.names(),
          table().job_class(job)};
}

}  // namespace clsift::core::filter2d
