// Launches cl_kernels/filter2d/bitsets.cl.
#include <algorithm>

#include "filter2d/table.hpp"
#include "filter2d/tiles.hpp"

namespace clsift::core::filter2d {
namespace {

// A larger tile sorts fewer samples twice, but its windows are sparser among its ranks.
int tile_side(std::int64_t window, std::int64_t outputs, const Settings& settings) {
  const std::int64_t natural = window < 12 ? 32 : window < 45 ? 64 : shared::LONGEST_BITSET_TILE;
  return static_cast<int>(
      std::min(settings.at("tile") > 0 ? settings.at("tile") : natural, outputs));
}

shared::BitsetOffsets offsets_for(const Job& job, std::int64_t height, std::int64_t width) {
  const std::int64_t columns = width + job.x.window - 1;
  const std::int64_t samples = (height + job.y.window - 1) * columns;
  Workspace item;
  shared::BitsetOffsets offsets{};
  offsets.samples = item.add(samples * bytes_of(job.working()));
  offsets.sorted = item.add(samples * bytes_of(job.working()));
  offsets.ranks = item.add(samples * std::int64_t{sizeof(cl_uint)});
  offsets.sets = item.add((width + 1) * (samples / 64 + 1) * std::int64_t{sizeof(cl_ulong)});
  offsets.words =
      item.add((columns + samples + shared::COUNT_LANES) * std::int64_t{sizeof(cl_short)});
  offsets.end = round_up(std::max(item.bytes(), offsets.sets + samples * kSortScratchASample), 64);
  return offsets;
}

Program program_for(const Runtime& runtime, const Job& job, const Settings&) {
  return {runtime, "filter2d/bitsets.cl", tile_defines(job, false).set("LANES", 8)};
}

std::unique_ptr<Launcher> make_bitsets(const Runtime& runtime, const Job& job,
                                       const Settings& settings) {
  const Kernel kernel = program_for(runtime, job, settings).kernel("slide_bitsets", 1);
  const int height = tile_side(job.y.window, job.output().length, settings);
  const int width = tile_side(job.x.window, job.output().extent(1), settings);
  const Tiles tiles(job, {1, height, width});
  const shared::BitsetOffsets offsets = offsets_for(job, height, width);
  const std::int64_t items = lone_items(runtime.device(), job, tiles, offsets.end);
  const Workspace parts(items * offsets.end);
  return launcher_of(parts, [=](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
    tiles.launch(chain, kernel, items, buffers, offsets, workspace);
  });
}

Limits limits(const Device&, const Job& job, const Settings&) {
  return {needs("a rectangle as its window", job.is_rectangle())};
}

// It is written for CPUs, but serves any device that cannot run the sieve.
Cost cost(const Device& device, const Job& job, const Settings&) {
  return {seconds_for(device, job.output().size(), device.vector_cpu ? kBitsetsNanoseconds : 1000)};
}

}  // namespace

Entry bitsets_entry() {
  return {.names = {"general", "general-bitsets"},
          .takes = {.statistics = kOneRank},
          .limits = limits,
          .cost = cost,
          .program = program_for,
          .make = make_bitsets};
}

}  // namespace clsift::core::filter2d
