// Launches cl_kernels/filter2d/insertion.cl.
#include "filter2d/table.hpp"
#include "filter2d/tiles.hpp"

namespace clsift::core::filter2d {
namespace {

constexpr std::int64_t kLargestArea = 1024;
constexpr std::int64_t kTileWidth = 64;

std::unique_ptr<Launcher> make_insertion(const Runtime& runtime, const Job& job, const Settings&) {
  const Device& device = runtime.device();
  const std::int64_t group_size = device.vector_cpu ? 1 : device.group_size(kTileWidth);
  const Program program(runtime, "filter2d/insertion.cl",
                        type_defines(job.input().dtype)
                            .set("GROUP_SIZE", group_size)
                            .set("MOST_VALUES", ceil_power_of_two(job.area())));
  return group_for_each(Tiles(job, 1, kTileWidth), program.kernel("sort_windows", group_size));
}

}  // namespace

Row<Job> insertion_row() {
  return {{"insertion", "insertion"},
          Devices::all,
          make_insertion,
          [](const Device&, const Job& job, const Settings&) {
            return area_obstacle(job, kLargestArea);
          }};
}

}  // namespace clsift::core::filter2d
