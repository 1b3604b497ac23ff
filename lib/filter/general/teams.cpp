// Launches cl_kernels/filter/general/teams.cl.
#include <algorithm>

#include "filter/costs.hpp"

namespace clsift::core::filter {
namespace {

constexpr std::int64_t kItemOutputs = 1 << shared::ITEM_SCAN_LOG2;
constexpr std::int64_t kLargestGroup = 128;
constexpr std::int64_t kBanks = 32;
// So many interleaved signals fill a sector of a cache line.
constexpr std::int64_t kInterleavedRows = 8;
// A core of fewer blocks is faster to read again than to summarize first.
constexpr std::int64_t kLeastBlocks = 4;

std::int64_t summary_bytes(const SlidingJob& job) {
  return shared::SUMMARY_VALUES * bytes_of(job.output.dtype);
}

std::int64_t group_size_for(const Device& device, const SlidingJob& job) {
  // A work-item has a spare value after its samples, and at most one more in a pitch.
  const std::int64_t in_the_tile = (kItemOutputs + 2) * bytes_of(job.output.dtype);
  return device.group_size(kLargestGroup, in_the_tile + 2 * summary_bytes(job));
}

shared::ScanTiling tiling_of(const SlidingJob& job, std::int64_t group_size) {
  const bool interleaved = job.input.interleaved();
  const std::int64_t least_rows =
      interleaved ? std::min<std::int64_t>(
                        {kInterleavedRows, ceil_power_of_two(job.output.count()), group_size})
                  : 1;
  const std::int64_t columns = std::min(
      group_size / least_rows, ceil_power_of_two(ceil_div(job.output.length, kItemOutputs)));
  const std::int64_t rows = group_size / columns;
  const std::int64_t column_tiles = ceil_div(job.output.length, columns * kItemOutputs);
  const std::int64_t window_blocks = job.window / (columns * kItemOutputs);
  const std::int64_t skew = interleaved ? std::min(ceil_div(kBanks, rows), columns) : 0;
  return {ceil_div(job.output.count(), rows),
          column_tiles,
          window_blocks >= kLeastBlocks ? column_tiles + window_blocks - 2 : 0,
          static_cast<std::int32_t>(rows),
          static_cast<std::int32_t>(columns),
          static_cast<std::int32_t>(
              floor_power_of_two(std::clamp<std::int64_t>(job.window / kItemOutputs, 1, columns))),
          static_cast<std::int32_t>(columns * (kItemOutputs + 1) + skew),
          interleaved ? 1 : 0,
          0};
}

Program program_for(const Runtime& runtime, const SlidingJob& job, const Settings&) {
  return {runtime, "filter/general/teams.cl",
          type_defines(job.input.dtype)
              .set("SUMS", job.is_plain_mean())
              .set("GROUP_SIZE", group_size_for(runtime.device(), job))};
}

std::unique_ptr<Launcher> make_teams(const Runtime& runtime, const SlidingJob& given,
                                     const Settings& settings) {
  const SlidingJob job = given.without_empty_reach();
  const std::int64_t group_size = group_size_for(runtime.device(), job);
  const Program program = program_for(runtime, given, settings);
  const shared::ScanTiling tiling = tiling_of(job, group_size);
  const bool is_narrow = job.window < kItemOutputs;
  const Kernel summarize = program.kernel("summarize_blocks", group_size);
  const Kernel scan =
      program.kernel(is_narrow ? "scan_narrow_windows" : "scan_in_teams", group_size);
  const Workspace parts(job.output.count() * tiling.blocks * summary_bytes(job));
  return launcher_of(parts, [=](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
    const auto launch = [&](const Kernel& kernel, const shared::ScanTiling& tiles, auto... more) {
      chain.launch(kernel, tiles.row_tiles * tiles.column_tiles, buffers[kInput], job.input,
                   buffers[kOutput], job.output, buffers[kGaps], workspace, job.for_kernel(),
                   job.statistic, tiles, more...);
    };
    if (is_narrow) return launch(scan, tiling);
    shared::ScanTiling by_blocks = tiling;
    by_blocks.column_tiles = tiling.blocks;
    launch(summarize, by_blocks);
    launch(scan, tiling,
           LocalMemory{std::int64_t{tiling.rows} * tiling.pitch * bytes_of(job.output.dtype)});
  });
}

}  // namespace

Entry teams_entry() {
  return {.names = {"general", "general-teams"},
          .takes = {Devices::gpus, kExtreme | kPlainMean},
          .cost = specialist_cost(1.4),
          .program = program_for,
          .make = make_teams};
}

}  // namespace clsift::core::filter
