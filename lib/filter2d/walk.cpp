// Launches cl_kernels/filter2d/walk.cl.
#include <algorithm>

#include "filter2d/holders.hpp"
#include "filter2d/table.hpp"
#include "filter2d/tiles.hpp"

namespace clsift::core::filter2d {
namespace {

// For a sample of a tile: to sort it, and to walk past it for one patch. Then for each output.
constexpr double kSortingNanoseconds = 6.5;
constexpr double kWalkingNanoseconds = 0.45;
constexpr double kOutputNanoseconds = 5;
constexpr int kMostSamples = (1 << shared::WALK_RANK_BITS) - 1;
constexpr std::array kAxes{&Cell::y, &Cell::z, &Cell::x};

int lanes_for(const Device& device) {
  return static_cast<int>(std::clamp<std::int64_t>(device.vector_width, 4, 16));
}

Cell doubled(Cell box, int Cell::*axis) {
  box.*axis *= 2;
  return box;
}

// In outputs.
struct Shape {
  Cell patch;
  Cell tile;
  double nanoseconds;  // Of one output.
};

// A larger tile sorts fewer samples twice, but each of its patches walks past more.
Shape priced(const Job& job, Cell patch, Cell tile) {
  const Cell outputs = job.whole_outputs;
  double samples = job.footprint.reach_of(tile).volume(), patches = 1;
  for (int Cell::*axis : kAxes) {
    const auto tiles = static_cast<double>(ceil_div(outputs.*axis, tile.*axis));
    samples *= tiles / outputs.*axis;
    patches *= static_cast<double>(ceil_div(outputs.*axis, patch.*axis)) / tiles;
  }
  return {patch, tile,
          samples * (kSortingNanoseconds + kWalkingNanoseconds * patches) + kOutputNanoseconds};
}

// It follows the job's outputs while that leaves room, and else takes the fewest samples.
Cell patch_for(const Device& device, const Job& job) {
  const auto price = [&](Cell patch) {
    const int samples = job.footprint.reach_of(patch).volume();
    return std::pair(std::max(samples, kMostSamples / 4), priced(job, patch, patch).nanoseconds);
  };
  Cell patch{1, 1, lanes_for(device)};
  for (int vectors = 1; vectors < shared::PATCH_OUTPUTS; vectors *= 2) {
    patch = doubled(patch, std::ranges::min(kAxes, {}, [&](int Cell::*axis) {
                      return price(doubled(patch, axis));
                    }));
  }
  return patch;
}

Shape shape_for(const Device& device, const Job& job, const Settings& settings) {
  const Cell patch = patch_for(device, job);
  Shape best = priced(job, patch, patch);
  for (Cell tried{}; tried != best.tile;) {
    tried = best.tile;
    for (int Cell::*axis : kAxes) {
      Cell tile = tried;
      tile.*axis += patch.*axis;
      const bool is_allowed = settings.at("tile") == 0 || tile.*axis <= settings.at("tile");
      if (!is_allowed || job.footprint.reach_of(tile).volume() > kMostSamples) continue;
      if (const Shape grown = priced(job, patch, tile); grown.nanoseconds < best.nanoseconds)
        best = grown;
    }
  }
  const Cell outputs = job.outputs();
  for (int Cell::*axis : kAxes)
    best.tile.*axis =
        std::min(best.tile.*axis, static_cast<int>(round_up(outputs.*axis, patch.*axis)));
  return best;
}

shared::WalkShape for_kernel(const Job& job, const Shape& shape, int lanes) {
  const std::int64_t samples = job.footprint.reach_of(shape.tile).volume();
  Workspace item(samples * bytes_of(job.working()));
  shared::WalkShape walk{0, 0, 0, shape.patch.y, shape.patch.x / lanes};
  walk.places = item.add((samples + shared::BLOCK_RANKS) * std::int64_t{sizeof(cl_uint)});
  walk.entries = item.add(samples * kSortScratchASample);
  walk.end = round_up(item.bytes(), 64);
  return walk;
}

Program program_for(const Runtime& runtime, const Job& job, const Settings&) {
  return {runtime, "filter2d/walk.cl",
          tile_defines(job, true).set("LANES", lanes_for(runtime.device()))};
}

std::unique_ptr<Launcher> make_walk(const Runtime& runtime, const Job& job,
                                    const Settings& settings) {
  const Kernel kernel = program_for(runtime, job, settings).kernel("walk_patches", 1);
  const int lanes = lanes_for(runtime.device());
  const Shape shape = shape_for(runtime.device(), job, settings);
  const shared::WalkShape walk = for_kernel(job, shape, lanes);
  const Tiles tiles = Tiles(job, shape.tile).with_bars(runtime, job);
  const Holders holders(runtime, job, shape.tile, shape.patch, lanes);
  const std::int64_t items = lone_items(runtime.device(), job, tiles, walk.end);
  return launcher_of(Workspace(items * walk.end),
                     [=](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
                       tiles.launch(chain, kernel, items, buffers, holders.mem(), walk, workspace);
                     });
}

// It is written for CPUs, but serves any device that cannot run the sieve.
Cost cost(const Device& device, const Job& job, const Settings& settings) {
  // In a larger rectangle, the bitsets are faster on smooth images and on gaps.
  constexpr std::int64_t kLargestRectangle = 300;
  if (job.is_rectangle() && (!device.vector_cpu || job.cells() > kLargestRectangle)) return {};
  const Shape shape = shape_for(device, job, settings);
  return {
      seconds_for(device, job.output().size(), (device.vector_cpu ? 1 : 100) * shape.nanoseconds),
      false, for_kernel(job, shape, lanes_for(device)).end};
}

}  // namespace

Entry walk_entry() {
  return {.names = {"general", "general-walk"},
          .takes = {.statistics = kOneRank},
          .limits =
              [](const Device&, const Job& job, const Settings&) {
                return Limits{areas_up_to(CLSIFT_MAX_FOOTPRINT_CELLS, job)};
              },
          .cost = cost,
          .program = program_for,
          .make = make_walk};
}

}  // namespace clsift::core::filter2d
