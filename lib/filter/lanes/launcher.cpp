#include "filter/lanes/launcher.hpp"

#include <algorithm>

namespace clsift::core::filter {
namespace {

// A work-item's tile stays in a core's own cache.
constexpr std::int64_t kTileBytes = std::int64_t{192} << 10;
constexpr std::int64_t kMostBundles = 16;
// A segment reads a window's worth of samples again, so it is several windows long.
constexpr std::int64_t kWindowsInASegment = 5;

std::int64_t tile_vectors(const SlidingJob& job, std::int64_t lanes) {
  return kTileBytes / (lanes * bytes_of(job.output.dtype));
}

}  // namespace

std::int64_t lanes_for(const Device& device, const SlidingJob& job, std::int64_t tuned) {
  return tuned > 0 ? tuned : device.lanes_for(job.output.dtype);
}

Defines with_tile(Defines defines, const SlidingJob& job, std::int64_t lanes) {
  return defines.set("LANES", lanes)
      .set("TILE_VECTORS", tile_vectors(job, lanes))
      .set("MOST_BUNDLES", kMostBundles);
}

shared::Bundling segments_of(const SlidingJob& job, std::int64_t longest) {
  shared::Bundling bundling{};
  bundling.segments = ceil_div(job.output.length, longest);
  bundling.segment = static_cast<std::int32_t>(ceil_div(job.output.length, bundling.segments));
  bundling.bundles = 1;
  bundling.interleaved = job.input.interleaved() ? 1 : 0;
  bundling.has_gaps = job.has_gaps() ? 1 : 0;
  bundling.is_summed = job.is_summed() ? 1 : 0;
  bundling.planes = job.shared_planes();
  return bundling;
}

shared::Bundling tiled_bundling(const Device& device, const SlidingJob& job, std::int64_t family,
                                std::int64_t lanes, std::int64_t planes) {
  const std::int64_t capacity = tile_vectors(job, lanes);
  const bool interleaved = job.input.interleaved();
  const std::int64_t longest =
      std::min(std::max<std::int64_t>(kWindowsInASegment * job.window, interleaved ? 256 : 512),
               (capacity - job.window - 1) / planes);
  // A small job is cut finer, to fill the lanes.
  const std::int64_t wanted = std::min(longest, ceil_div(job.output.size(), lanes));
  // With two planes, a tile has room for only half of the largest family.
  const std::int64_t unit =
      planes > 1 ? std::min<std::int64_t>(family, shared::LARGEST_FAMILY_OF_CUTS) : family;
  shared::Bundling bundling = segments_of(job, std::max(wanted / unit, std::int64_t{1}) * unit);
  bundling.family = static_cast<std::int32_t>(family);
  bundling.plane_pitch = static_cast<std::int32_t>(round_up(bundling.segment, unit));
  // Odd, so that bundles don't share cache sets.
  bundling.length = static_cast<std::int32_t>(bundling.plane_pitch + job.window) | 1;
  bundling.pitch = bundling.length + static_cast<std::int32_t>(planes - 1) * bundling.plane_pitch;
  if (interleaved) {
    // Interleaved signals are read several bundles at a time, to use whole cache lines.
    const std::int64_t rows = job.output.count();
    const std::int64_t all_bundles = ceil_div(rows * bundling.segments, lanes);
    bundling.bundles = static_cast<std::int32_t>(
        floor_power_of_two(std::min({capacity / bundling.pitch, kMostBundles, ceil_div(rows, lanes),
                                     ceil_div(all_bundles, 2 * device.compute_units)})));
  }
  return bundling;
}

std::unique_ptr<Launcher> launcher_in_lanes(const SlidingJob& job, const Kernel& kernel,
                                            const shared::Bundling& bundling, std::int64_t lanes) {
  const std::int64_t items =
      ceil_div(job.output.count() * bundling.segments, lanes * bundling.bundles);
  return launcher_of({}, [=](Chain& chain, const Buffers& buffers, DeviceMem) {
    chain.launch(kernel, items, buffers[kInput], buffers[kOutput], buffers[kGaps], job.input,
                 job.output, job.for_kernel(), job.statistic, bundling);
  });
}

}  // namespace clsift::core::filter
