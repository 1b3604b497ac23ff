// Launches cl_kernels/filter2d/lanes.cl and tiles.cl.
#include <algorithm>

#include "filter2d/family.hpp"
#include "filter2d/table.hpp"
#include "filter2d/tiles.hpp"
#include "runtime/tuning/second_pipe.hpp"

namespace clsift::core::filter2d {
namespace {

// How many minima and maxima take as long as one output of `general`: on a CPU, of whole vectors.
constexpr double kOperationsOfBitsets = 70;
constexpr double kOperationsOfSieve = 700;

Family family_for(const Device& device, const Job& job, const Settings& settings) {
  return choose_family(device, job, {settings.at("family_height"), settings.at("family_width")});
}

std::int64_t lanes_for(const Device& device, const Job& job) {
  return std::clamp<std::int64_t>(device.vector_width * 4 / bytes_of(job.output().dtype), 4, 16);
}

// What a launch needs.
struct Shape {
  Program program;
  std::int64_t group_size;
  std::int64_t tile_height;
  std::int64_t tile_width;
  LocalMemory samples{0};
};

Shape in_lanes(const Runtime& runtime, const Job& job, const Settings& settings) {
  // The ring of rows stays in a core's first cache.
  constexpr std::int64_t kRingBytes = 24 << 10;
  constexpr std::int64_t kLowestTile = 64;
  const Family family = family_for(runtime.device(), job, settings);
  const std::int64_t lanes = lanes_for(runtime.device(), job);
  const std::int64_t fitting =
      kRingBytes / (family.selection.samples().height * bytes_of(job.output().dtype));
  const std::int64_t width =
      std::max(floor_power_of_two(fitting), lanes * family.selection.family.width);
  const Defines defines =
      type_defines(job.input().dtype).set("LANES", lanes).set("TILE_WIDTH", width);
  return {network_program(runtime, "filter2d/lanes.cl", job, family, defines), 1,
          std::max(kLowestTile, ceil_power_of_two(8 * job.y.window)), width};
}

// A GPU's tile of samples, and of results under them.
struct LocalTile {
  std::int64_t group_size;
  std::int64_t group_columns;
  std::int64_t height;
  std::int64_t width;
  std::int64_t phase_pitch;
  std::int64_t pitch;
  std::int64_t bytes;
  bool fits;
};

LocalTile local_tile(const Device& device, const Job& job, network::Size family,
                     std::int64_t group_size) {
  constexpr std::int64_t kWidth = 64;
  LocalTile tile{};
  tile.group_size = group_size;
  tile.group_columns = std::min(kWidth / family.width, group_size);
  tile.height = group_size / tile.group_columns * family.height;
  tile.width = tile.group_columns * family.width;
  const std::int64_t rows = tile.height + job.y.window - 1;
  const std::int64_t columns = tile.width + job.x.window - 1;
  tile.phase_pitch = ceil_div(columns, family.width);
  // An odd multiple of this puts neighbouring rows of families in different banks.
  const std::int64_t unit =
      tile.group_columns < 32 ? std::max<std::int64_t>(tile.group_columns / family.height, 1) : 1;
  tile.pitch = (ceil_div(tile.phase_pitch * family.width, unit) | 1) * unit;
  tile.bytes = (rows + tile.height) * tile.pitch * bytes_of(job.output().dtype);
  const std::int64_t offsets = (rows + tile.height + columns) * std::int64_t{sizeof(cl_long)};
  tile.fits = tile.bytes + offsets <= device.free_local_memory();
  return tile.fits || group_size == 1 ? tile : local_tile(device, job, family, group_size / 2);
}

LocalTile local_tile(const Device& device, const Job& job, const Family& family) {
  constexpr std::int64_t kLargestGroup = 128;
  return local_tile(device, job, family.selection.family, device.group_size(kLargestGroup));
}

Shape in_tiles(const Runtime& runtime, const Job& job, const Settings& settings) {
  // A larger window's longer code would overflow the instruction cache.
  constexpr std::int64_t kLargestInTwoPipes = 100;
  const Family family = family_for(runtime.device(), job, settings);
  const LocalTile tile = local_tile(runtime.device(), job, family);
  const Defines defines =
      type_defines(job.input().dtype)
          .set("SHORT_BLOCKS", runtime.device().quirks.slow_on_long_blocks)
          .set("SECOND_PIPE",
               job.area() <= kLargestInTwoPipes ? second_pipe(runtime.device(), settings) : 0)
          .set("GROUP_SIZE", tile.group_size)
          .set("GROUP_COLUMNS", tile.group_columns)
          .set("PHASE_PITCH", tile.phase_pitch)
          .set("PITCH", tile.pitch);
  return {network_program(runtime, "filter2d/tiles.cl", job, family, defines),
          tile.group_size,
          tile.height,
          tile.width,
          {tile.bytes}};
}

std::unique_ptr<Launcher> make_network(const Runtime& runtime, const Job& job,
                                       const Settings& settings) {
  const bool is_cpu = runtime.device().vector_cpu;
  const Shape shape = (is_cpu ? in_lanes : in_tiles)(runtime, job, settings);
  const Tiles tiles(job, shape.tile_height, shape.tile_width);
  if (is_cpu) return group_for_each(tiles, shape.program.kernel("network_in_lanes", 1));
  return group_for_each(tiles, shape.program.kernel("network_in_tiles", shape.group_size),
                        shape.samples);
}

Limits limits(const Device& device, const Job& job, const Settings& settings) {
  const Limit area = areas_up_to(largest_network_area(device), job);
  if (device.vector_cpu || area.value > area.most) return {area};
  return {needs("more local memory for this window",
                local_tile(device, job, family_for(device, job, settings)).fits)};
}

Cost cost(const Device& device, const Job& job, const Settings&) {
  if (job.area() > largest_network_area(device)) return {};
  const double operation = device.vector_cpu ? kBitsetsNanoseconds / kOperationsOfBitsets /
                                                   static_cast<double>(lanes_for(device, job))
                                             : kSieveNanoseconds / kOperationsOfSieve;
  return {
      seconds_for(device, job.output().size(), choose_family(device, job, {0, 0}).cost * operation),
      true};
}

Program program_for(const Runtime& runtime, const Job& job, const Settings& settings) {
  return (runtime.device().vector_cpu ? in_lanes : in_tiles)(runtime, job, settings).program;
}

bool is_small_square_median(const Job& job) {
  const std::int64_t side = job.x.window;
  return job.y.window == side && (side == 3 || side == 5 || side == 7) &&
         job.ranks().are_middle_of(job.area());
}

}  // namespace

Entry network_entry(const char* kernel, Devices devices) {
  return {.names = {"network", kernel},
          .takes = {devices, kOneRank, Gaps::marked},
          .limits = limits,
          .cost = cost,
          .program = program_for,
          .make = make_network,
          .is_shipped = is_small_square_median};
}

}  // namespace clsift::core::filter2d
