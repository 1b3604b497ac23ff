// Launches cl_kernels/filter2d/sieve.cl.
#include "filter2d/holders.hpp"
#include "filter2d/table.hpp"
#include "filter2d/tiles.hpp"
#include "runtime/programs/records.hpp"

namespace clsift::core::filter2d {
namespace {

using shared::LONGEST_SIDE;

constexpr std::int64_t kLargeGroup = 256;
constexpr std::int64_t kSmallGroup = 64;

struct Sizes {
  int side;
  std::int64_t capacity;
  std::int64_t rectangle_bytes;
  std::int64_t footprint_bytes;
  std::int64_t most_strips;
  std::int64_t most_rows;  // Of strips.
  std::int64_t strip;
};

template <class Real, class Key, class KeyPair, int GROUP_SIZE>
struct Measure {
#include "filter2d/sieve/records.h"
  static constexpr Sizes kSizes{TILE_SIDE,
                                CAPACITY,
                                sizeof(RectangleScratch),
                                sizeof(FootprintScratch),
                                MOST_FOOTPRINT_STRIPS,
                                MOST_STRIPS,
                                STRIP};
};

struct Shape {
  std::int64_t group_size;
  std::int64_t capacity;
  Cell tile;
};

// As many outputs as in a square of that side.
Cell tile_for(const Job& job, int side) {
  if (!job.is_volume()) return {1, side, side};
  return {side / 8, shared::PATCH_OUTPUTS, side / 4};
}

bool holds_strips(const Sizes& sizes, Cell samples) {
  const std::int64_t rows = (samples.y + 1) / sizes.strip + 1;
  return rows <= sizes.most_rows && samples.z * rows * samples.x <= sizes.most_strips;
}

std::optional<Shape> shape_for(const Device& device, const Job& job, const Settings& settings) {
  for (const std::int64_t group_size : {kLargeGroup, kSmallGroup}) {
    const Sizes sizes = record_sizes<Measure>(job.working(), group_size);
    const Cell tile = tile_for(job, sizes.side);
    const bool is_allowed = settings.at("tile") == 0 || sizes.side <= settings.at("tile");
    const bool fits = job.is_rectangle() ? sizes.rectangle_bytes <= device.free_local_memory()
                                         : sizes.footprint_bytes <= device.free_local_memory() &&
                                               holds_strips(sizes, job.footprint.reach_of(tile));
    if (is_allowed && fits && group_size <= device.max_group_size)
      return Shape{group_size, sizes.capacity, tile};
  }
  return std::nullopt;
}

Program program_for(const Runtime& runtime, const Job& job, const Settings& settings) {
  const Shape shape = *shape_for(runtime.device(), job, settings);
  return {runtime, "filter2d/sieve.cl",
          tile_defines(job, !job.is_rectangle())
              .set("SHORT_BLOCKS", runtime.device().quirks.slow_on_long_blocks)
              .set("GROUP_SIZE", shape.group_size)
              .set("ITEM_LOG2", log2_of(shape.capacity / shape.group_size))
              .set("TILE_LOG2", log2_of(shape.capacity))};
}

std::unique_ptr<Launcher> make_sieve(const Runtime& runtime, const Job& job,
                                     const Settings& settings) {
  const Shape shape = *shape_for(runtime.device(), job, settings);
  const Kernel kernel = program_for(runtime, job, settings).kernel("sieve_tile", shape.group_size);
  Tiles tiles(job, shape.tile);
  if (job.is_rectangle()) return group_for_each(tiles, kernel, DeviceMem{});
  tiles.with_bars(runtime, job);
  const Holders holders(runtime, job, shape.tile, {1, shared::PATCH_OUTPUTS, 1}, 1);
  return launcher_of({}, [=](Chain& chain, const Buffers& buffers, DeviceMem) {
    tiles.launch(chain, kernel, tiles.count(), buffers, holders.mem());
  });
}

Limits limits(const Device& device, const Job& job, const Settings& settings) {
  return {
      needs("64 work-items with their local memory", shape_for(device, job, settings).has_value())};
}

Cost cost(const Device& device, const Job& job, const Settings&) {
  // A volume's tile has more samples, and a flat image leaves most of its tile idle.
  const double idle = std::max(double{shared::PATCH_OUTPUTS} / job.whole_outputs.y, 1.0);
  return {seconds_for(device, job.output().size(),
                      (job.is_volume() ? 2 : 1) * idle * kSieveNanoseconds)};
}

}  // namespace

Entry sieve_entry() {
  return {.names = {"general", "general-sieve"},
          .takes = {Devices::gpus, kOneRank},
          .limits = limits,
          .cost = cost,
          .program = program_for,
          .make = make_sieve};
}

}  // namespace clsift::core::filter2d
