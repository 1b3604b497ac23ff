#include "filter2d/tiles.hpp"

#include <algorithm>

namespace clsift::core::filter2d {
namespace {

std::vector<shared::Bar> bars_of(const network::Footprint& footprint) {
  const Cell sides = footprint.sides();
  std::vector<shared::Bar> bars;
  for (int z = 0; z < sides.z; ++z) {
    for (int x = 0; x < sides.x; ++x) {
      for (int y = 0; y < sides.y; ++y) {
        if (!footprint.holds({z, y, x})) continue;
        const auto top = static_cast<cl_short>(y);
        if (y == 0 || !footprint.holds({z, y - 1, x}))
          bars.push_back({static_cast<cl_short>(z), static_cast<cl_short>(x), top, top});
        ++bars.back().bottom;
      }
    }
  }
  return bars;
}

}  // namespace

Tiles::Tiles(const Job& job, Cell sides)
    : input_images_(job.images_of(job.input())),
      output_images_(job.images_of(job.output())),
      sliding_(job.for_kernel()),
      statistic_(job.statistic),
      tiling_{0,
              ceil_div(sliding_.z.outputs, sides.z),
              ceil_div(sliding_.y.outputs, sides.y),
              ceil_div(sliding_.x.outputs, sides.x),
              sides.z,
              sides.y,
              sides.x} {
  tiling_.count = output_images_.count() * tiling_.deep * tiling_.down * tiling_.across;
}

Tiles& Tiles::with_bars(const Runtime& runtime, const Job& job) {
  const std::vector<shared::Bar> bars = bars_of(job.footprint);
  sliding_.bars = static_cast<cl_int>(bars.size());
  bars_ = {runtime, static_cast<std::int64_t>(std::span(bars).size_bytes()), bars.data()};
  return *this;
}

Defines tile_defines(const Job& job, bool has_bars) {
  return type_defines(job.input().dtype, job.output().dtype).set("ANY_FOOTPRINT", has_bars);
}

Defines narrow_defines(const Job& job) {
  const char* const type =
      kernel_type(bytes_of(job.output().dtype) == 1 ? DType::uint8 : DType::uint16);
  return Defines().set("INPUT", type).set("OUTPUT", type).set("REAL_BITS", 32);
}

std::int64_t lone_items(const Device& device, const Job& job, const Tiles& tiles,
                        std::int64_t item_bytes) {
  // So that a core which is held up leaves work for the others.
  constexpr std::int64_t kItemsForACore = 4;
  // The workspace stays under the input's size, unless that would keep cores from a small image.
  constexpr std::int64_t kHarmlessWorkspace = std::int64_t{32} << 20;
  const std::int64_t cores = device.compute_units;
  const std::int64_t fitting = std::max(job.input().bytes() / 2, kHarmlessWorkspace) / item_bytes;
  const std::int64_t rounds = std::min(fitting / cores, kItemsForACore);
  return std::clamp<std::int64_t>(rounds > 0 ? rounds * cores : fitting, 1, tiles.count());
}

}  // namespace clsift::core::filter2d
