// Launches cl_kernels/filter2d/histograms.cl.
#include <algorithm>

#include "filter2d/table.hpp"
#include "filter2d/tiles.hpp"

namespace clsift::core::filter2d {
namespace {

constexpr std::int64_t kLanes = 16;
constexpr int kWidth = shared::HISTOGRAM_TILE_WIDTH, kBins = shared::BINS;
constexpr std::int64_t kItemBytes =
    std::int64_t{kBins} * (kBins + 1) * (kWidth + CLSIFT_MAX_WINDOW_SIDE);

Program program_for(const Runtime& runtime, const Job& job, const Settings&) {
  return {runtime, "filter2d/histograms.cl", narrow_defines(job).set("NARROW_LANES", kLanes)};
}

std::unique_ptr<Launcher> make_histograms(const Runtime& runtime, const Job& job,
                                          const Settings& settings) {
  constexpr int kLowestTile = 64;
  const Kernel kernel = program_for(runtime, job, settings).kernel("slide_histograms", 1);
  const Tiles tiles(job, {1, std::max(kLowestTile, 2 * job.footprint.sides().y), kWidth});
  const std::int64_t items = lone_items(runtime.device(), job, tiles, kItemBytes);
  return launcher_of(Workspace(items * kItemBytes),
                     [=](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
                       tiles.launch(chain, kernel, items, buffers, workspace);
                     });
}

Limits limits(const Device&, const Job& job, const Settings&) {
  return {
      needs("a rectangle with no gaps, and a type of 8 bits that is kept",
            job.is_rectangle() && job.suits_narrow_lanes() && bytes_of(job.output().dtype) == 1)};
}

Cost cost(const Device& device, const Job& job, const Settings&) {
  constexpr double kNanoseconds = 12;
  return {seconds_for(device, job.output().size(), kNanoseconds), false, kItemBytes};
}

}  // namespace

Entry histograms_entry() {
  return {.names = {"general", "general-histograms"},
          .takes = {.devices = Devices::cpus, .statistics = kOneRank, .narrow_lanes = true},
          .limits = limits,
          .cost = cost,
          .program = program_for,
          .make = make_histograms};
}

}  // namespace clsift::core::filter2d
