// Launches cl_kernels/filter/network/tiles.cl.
#include <algorithm>
#include <cmath>

#include "filter/complete_windows.hpp"
#include "filter/network/launchers.hpp"

namespace clsift::core {
namespace {

constexpr std::int64_t kShortestRun = 16;
constexpr std::int64_t kLongestRun = 64;
constexpr std::int64_t kBanks = 32;
// As in lines.h.
constexpr std::int32_t kSmallTeam = 8;
constexpr std::int32_t kLargeTeam = 32;
// What the kernel, and some drivers, keep in local memory beside the tiles.
constexpr std::int64_t kOtherLocalBytes = 256;

// The twin of `Tiling` in the kernel.
struct KernelTiling {
  std::int64_t row_tiles;
  std::int64_t column_tiles;
  std::int32_t rows;
  std::int32_t columns;
  std::int32_t input_pitch;
  std::int32_t output_pitch;
  std::int32_t team;
  std::int32_t unused = 0;

  [[nodiscard]] std::int64_t values() const {
    return std::int64_t{rows} * (input_pitch + output_pitch);
  }
};

std::int32_t team_size(const SlidingJob& job, std::int64_t columns) {
  if (job.input.interleaved() || columns % kSmallTeam != 0) return 1;
  return columns % kLargeTeam == 0 && job.input.step == 1 && job.output.step == 1 ? kLargeTeam
                                                                                  : kSmallTeam;
}

// `rows` signals by `columns` work-items, each with `run` outputs.
KernelTiling tiling_of(const SlidingJob& job, std::int64_t run, std::int64_t rows,
                       std::int64_t columns) {
  const bool interleaved = job.input.interleaved();
  // Spreads adjacent work-items over the banks.
  const std::int64_t shift =
      interleaved ? ceil_div(kBanks, ceil_power_of_two(rows)) : columns * (run + 1);
  const auto pitch = [&](std::int64_t samples) {
    const std::int64_t padded = samples + samples / run;
    const std::int64_t spread = rows > 1 ? ((shift - padded) % kBanks + kBanks) % kBanks : 0;
    return static_cast<std::int32_t>(padded + spread);
  };
  return {ceil_div(job.output.count(), rows),
          ceil_div(job.output.length, columns * run),
          static_cast<std::int32_t>(rows),
          static_cast<std::int32_t>(columns),
          pitch(columns * run + job.window - 1),
          interleaved ? 0 : pitch(columns * run),
          team_size(job, columns)};
}

class TilesLauncher : public FilterLauncher {
 public:
  TilesLauncher(Runtime& runtime, const SlidingJob& job, NetworkShape shape,
                const Settings& settings)
      : job_(job),
        run_(std::max(shape.group, kShortestRun)),
        capacity_((runtime.device().local_memory - kOtherLocalBytes) / bytes_of(job.output.dtype)) {
    const Device& device = runtime.device();
    const bool has_two_long_tiles = run_ > kShortestRun && !job.input.interleaved();
    // The size depends on no shape, so that one program serves all pieces of a job.
    std::int64_t group_size =
        device.group_size(settings.at("work_group") > 0 ? settings.at("work_group")
                                                        : (has_two_long_tiles ? 64 : 128));
    while (group_size > 1 && tiling_of(job, run_, 1, group_size).values() > capacity_)
      group_size /= 2;
    tiling_ = best_tiling(group_size, settings.at("tile_rows"));

    kernel_ = network_program(runtime, "filter/network/tiles.cl", job, shape,
                              complete_window_defines(job)
                                  .set("GROUP_SIZE", group_size)
                                  .set("RUN", run_)
                                  .set("SHORT_BLOCKS", runtime.quirks().slow_on_long_blocks)
                                  .set("INTERLEAVED", job.input.interleaved()))
                  .kernel("network_in_tiles", group_size);
  }

  void enqueue(Chain& chain, const FilterBuffers& buffers, DeviceMem) const override {
    chain.launch(kernel_, tiling_.row_tiles * tiling_.column_tiles, buffers.input, job_.input,
                 buffers.output, job_.output, buffers.gaps, job_.for_kernel(), tiling_,
                 LocalMemory{tiling_.values() * bytes_of(job_.output.dtype)});
  }

 private:
  // The shape that suits the memory, unless another needs clearly fewer tiles.
  [[nodiscard]] KernelTiling best_tiling(std::int64_t group_size, std::int64_t tuned_rows) const {
    std::int64_t natural_rows = 1;
    if (job_.input.interleaved()) {
      natural_rows = tuned_rows > 0 ? tuned_rows : (run_ > kShortestRun ? 16 : 32);
    }
    KernelTiling best{};
    double least_cost = 0;
    for (std::int64_t rows = 1; rows <= std::min(group_size, job_.output.count()); ++rows) {
      std::int64_t columns = std::min(group_size / rows, ceil_div(job_.output.length, run_));
      if (!job_.input.interleaved()) {
        columns = std::min(ceil_power_of_two(columns), floor_power_of_two(group_size / rows));
      }
      const KernelTiling tiling = tiling_of(job_, run_, rows, columns);
      if (rows > 1 && tiling.values() > capacity_) continue;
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

  SlidingJob job_;
  std::int64_t run_;
  std::int64_t capacity_;
  KernelTiling tiling_{};
  Kernel kernel_;
};

}  // namespace

std::int64_t least_tile_bytes(const SlidingJob& job) {
  return (2 * kLongestRun + 2 * job.window) * bytes_of(job.output.dtype) + 2 * kOtherLocalBytes;
}

std::unique_ptr<FilterLauncher> make_network_in_tiles(Runtime& runtime, const SlidingJob& job,
                                                      NetworkShape shape,
                                                      const Settings& settings) {
  return std::make_unique<TilesLauncher>(runtime, job, shape, settings);
}

}  // namespace clsift::core
