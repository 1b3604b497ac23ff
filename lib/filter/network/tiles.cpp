// Launches cl_kernels/filter/network/tiles.cl.
#include <algorithm>
#include <cmath>

#include "filter/complete_windows.hpp"
#include "filter/costs.hpp"
#include "filter/network/program.hpp"
#include "runtime/tuning/second_pipe.hpp"

namespace clsift::core::filter {
namespace {

constexpr std::int64_t kLeastItemOutputs = 16;
constexpr std::int64_t kMostItemOutputs = 64;
constexpr std::int64_t kBanks = 32;
// A work-item keeps a whole core in its registers.
constexpr std::int64_t kWidestWindow = 256;
// A wider window's longer code would overflow the instruction cache.
constexpr std::int64_t kWidestInTwoPipes = 224;

std::int64_t values_in(const shared::NetworkTiling& tiling) {
  return std::int64_t{tiling.rows} *
         (tiling.input_pitch + tiling.output_pitch + tiling.marks_pitch);
}

std::int32_t abreast(const SlidingJob& job, std::int64_t columns) {
  if (job.input.interleaved() || columns % shared::FEW_ABREAST != 0) return 1;
  return columns % shared::MANY_ABREAST == 0 && job.input.step == 1 && job.output.step == 1
             ? shared::MANY_ABREAST
             : shared::FEW_ABREAST;
}

// `rows` signals by `columns` work-items, each with `item_outputs` outputs.
shared::NetworkTiling tiling_of(const SlidingJob& job, std::int64_t item_outputs, std::int64_t rows,
                                std::int64_t columns) {
  const bool interleaved = job.input.interleaved();
  // Spreads adjacent work-items over the banks.
  const std::int64_t shift =
      interleaved ? ceil_div(kBanks, ceil_power_of_two(rows)) : columns * (item_outputs + 1);
  const auto pitch = [&](std::int64_t samples) {
    const std::int64_t padded = samples + samples / item_outputs;
    const std::int64_t spread = rows > 1 ? ((shift - padded) % kBanks + kBanks) % kBanks : 0;
    return static_cast<std::int32_t>(padded + spread);
  };
  std::int64_t samples = columns * item_outputs + job.window - 1;
  std::int32_t marks_pitch = 0;
  if (job.network_fills_gaps()) {
    const std::int64_t words = samples / shared::WORD_MARKS + 1;
    const std::int64_t bytes = (words + 1) * std::int64_t{sizeof(shared::Marks)};
    samples = words * shared::WORD_MARKS;
    marks_pitch = static_cast<std::int32_t>(bytes / bytes_of(job.output.dtype)) | 1;
  }
  return {ceil_div(job.output.count(), rows),
          ceil_div(job.output.length, columns * item_outputs),
          static_cast<std::int32_t>(rows),
          static_cast<std::int32_t>(columns),
          pitch(samples),
          interleaved ? 0 : pitch(columns * item_outputs),
          abreast(job, columns),
          marks_pitch};
}

// What the program is compiled for. It depends on no shape, so that it serves all pieces of a job.
struct Shape {
  NetworkShape network;
  std::int64_t item_outputs;
  std::int64_t capacity;  // Of local memory, in values.
  std::int64_t group_size;
};

Shape shape_for(const Device& device, const SlidingJob& job, const Settings& settings) {
  const NetworkShape network = network_shape(device, job, settings);
  const std::int64_t item_outputs = std::max(network.family, kLeastItemOutputs);
  const std::int64_t capacity = device.free_local_memory() / bytes_of(job.output.dtype);
  const bool has_large_tiles = item_outputs > kLeastItemOutputs &&
                               (!job.input.interleaved() || job.output.dtype == DType::float64);
  const std::int64_t tuned = settings.at("work_group");
  std::int64_t group_size = device.group_size(tuned > 0 ? tuned : (has_large_tiles ? 64 : 128));
  while (group_size > 1 && values_in(tiling_of(job, item_outputs, 1, group_size)) > capacity)
    group_size /= 2;
  return {network, item_outputs, capacity, group_size};
}

Program program_for(const Runtime& runtime, const SlidingJob& job, const Settings& settings) {
  const Shape shape = shape_for(runtime.device(), job, settings);
  return network_program(
      runtime, "filter/network/tiles.cl", job, shape.network,
      complete_window_defines(job)
          .set("GROUP_SIZE", shape.group_size)
          .set("SECOND_PIPE",
               job.window <= kWidestInTwoPipes ? second_pipe(runtime.device(), settings) : 0)
          .set("HALVES_FIRST", shape.network.halves_first)
          .set("ITEM_OUTPUTS", shape.item_outputs)
          .set("SHORT_BLOCKS", runtime.device().quirks.slow_on_long_blocks)
          .set("INTERLEAVED", job.input.interleaved()));
}

// The one that suits the memory, unless another needs clearly fewer tiles.
shared::NetworkTiling best_tiling(const SlidingJob& job, const Shape& shape,
                                  std::int64_t tuned_rows) {
  std::int64_t natural_rows = 1;
  if (job.input.interleaved()) {
    natural_rows = tuned_rows > 0 ? tuned_rows : (shape.item_outputs > kLeastItemOutputs ? 16 : 32);
  }
  shared::NetworkTiling best{};
  double least_cost = 0;
  for (std::int64_t rows = 1; rows <= std::min(shape.group_size, job.output.count()); ++rows) {
    std::int64_t columns =
        std::min(shape.group_size / rows, ceil_div(job.output.length, shape.item_outputs));
    if (!job.input.interleaved()) {
      columns = std::min(ceil_power_of_two(columns), floor_power_of_two(shape.group_size / rows));
    }
    const shared::NetworkTiling tiling = tiling_of(job, shape.item_outputs, rows, columns);
    if (rows > 1 && values_in(tiling) > shape.capacity) continue;
    const double misfit =
        std::abs(std::log2(static_cast<double>(rows) / static_cast<double>(natural_rows)));
    const double cost =
        static_cast<double>(tiling.row_tiles * tiling.column_tiles) * (1 + misfit / 10);
    if (rows == 1 || cost < least_cost) {
      best = tiling;
      least_cost = cost;
    }
  }
  return best;
}

std::unique_ptr<Launcher> make_tiles(const Runtime& runtime, const SlidingJob& job,
                                     const Settings& settings) {
  const Shape shape = shape_for(runtime.device(), job, settings);
  const shared::NetworkTiling tiling = best_tiling(job, shape, settings.at("tile_rows"));
  const Kernel kernel =
      program_for(runtime, job, settings).kernel("network_in_tiles", shape.group_size);
  return launcher_of({}, [=](Chain& chain, const Buffers& buffers, DeviceMem) {
    chain.launch(kernel, tiling.row_tiles * tiling.column_tiles, buffers[kInput], job.input,
                 buffers[kOutput], job.output, buffers[kGaps], job.for_kernel(), job.statistic,
                 tiling, LocalMemory{values_in(tiling) * bytes_of(job.output.dtype)});
  });
}

Limits limits(const Device& device, const SlidingJob& job, const Settings&) {
  const std::int64_t least =
      values_in(tiling_of(job, kMostItemOutputs, 1, 1)) * bytes_of(job.output.dtype);
  return {network_windows(kWidestWindow, job),
          {"tiles", least, device.free_local_memory(), 0, " bytes of local memory"}};
}

}  // namespace

Entry network_tiles_entry() {
  return {.names = {"network", "network-tiles"},
          .takes = {Devices::gpus, kQuantile | kMeanOfRanks | kMad, Gaps::filled},
          .limits = limits,
          .cost = network_cost,
          .program = program_for,
          .make = make_tiles};
}

}  // namespace clsift::core::filter
