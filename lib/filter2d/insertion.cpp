// Launches cl_kernels/filter2d/insertion.cl.
#include "filter2d/table.hpp"
#include "filter2d/tiles.hpp"

namespace clsift::core::filter2d {
namespace {

constexpr std::int64_t kLargestArea = 1024;
constexpr int kTileWidth = 64;

std::int64_t group_size_for(const Device& device) {
  return device.vector_cpu ? 1 : device.group_size(kTileWidth);
}

Program program_for(const Runtime& runtime, const Job& job, const Settings&) {
  return {runtime, "filter2d/insertion.cl",
          tile_defines(job, true)
              .set("GROUP_SIZE", group_size_for(runtime.device()))
              .set("MOST_VALUES", ceil_power_of_two(job.cells()))};
}

std::unique_ptr<Launcher> make_insertion(const Runtime& runtime, const Job& job,
                                         const Settings& settings) {
  return group_for_each(
      Tiles(job, {1, 1, kTileWidth}).with_bars(runtime, job),
      program_for(runtime, job, settings).kernel("sort_windows", group_size_for(runtime.device())));
}

Limits limits(const Device&, const Job& job, const Settings&) {
  return {areas_up_to(kLargestArea, job)};
}

}  // namespace

Entry insertion_entry() {
  return {.names = {"insertion", "insertion"},
          .takes = {.statistics = kOneRank},
          .limits = limits,
          .program = program_for,
          .make = make_insertion};
}

}  // namespace clsift::core::filter2d
