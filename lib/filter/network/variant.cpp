#include <algorithm>

#include "filter/complete_windows.hpp"
#include "filter/network/launchers.hpp"
#include "filter/network/source.hpp"
#include "filter/variants.hpp"

namespace clsift::core {
namespace {

// A work-item of a GPU keeps a whole core in its registers.
std::int64_t max_window(const Device& device) { return device.vector_cpu ? 512 : 256; }

NetworkShape shape_for(const Device& device, const SlidingJob& job, const Settings& settings) {
  // A group near the whole window leaves a core too small to be worth sharing.
  std::int64_t group = floor_power_of_two(std::max<std::int64_t>(job.window * 3 / 4, 1));
  if (settings.at("group") > 0) {
    group = std::min<std::int64_t>(settings.at("group"), floor_power_of_two(job.window));
  } else if (!device.vector_cpu) {
    group = std::min<std::int64_t>(group, job.output.dtype == DType::float64 ? 32 : 64);
  }
  group = std::min<std::int64_t>(group, device.vector_cpu ? 128 : 64);
  return {group, std::min<std::int64_t>(settings.at("leaf"), group)};
}

std::unique_ptr<FilterLauncher> make(Runtime& runtime, const SlidingJob& job,
                                     const Settings& settings) {
  const Device& device = runtime.device();
  const auto make_shape = device.vector_cpu ? make_network_in_lanes : make_network_in_tiles;
  return with_gaps_mended(runtime, job,
                          make_shape(runtime, job, shape_for(device, job, settings), settings));
}

std::string obstacle(const Device& device, const SlidingJob& job) {
  if (job.window > max_window(device)) {
    return concat("on this device it takes windows of up to ", max_window(device), ", not ",
                  job.window);
  }
  if (!device.vector_cpu && device.local_memory < least_tile_bytes(job)) {
    return concat("it needs ", least_tile_bytes(job), " bytes of local memory, and the device has ",
                  device.local_memory);
  }
  return {};
}

}  // namespace

Program network_program(Runtime& runtime, const std::string& file, const SlidingJob& job,
                        NetworkShape shape, Defines defines) {
  const KeptRanks ranks = complete_ranks(job);
  const network::Selection selection{static_cast<int>(job.window), static_cast<int>(ranks.first),
                                     static_cast<int>(ranks.last - ranks.first + 1),
                                     static_cast<int>(shape.group)};
  return {runtime, file, defines.set("GROUP", shape.group).set("LEAF", shape.leaf),
          [=] { return network_source(selection, static_cast<int>(shape.leaf)); }};
}

FilterVariant network_variant() {
  return {{"network",
           {
               {"group", {0, 4, 8, 16, 32, 64, 128}},  // 0: by the window.
               {"leaf", {8, 4, 16, 32}},
               {"lanes", {0, 8, 16}},                  // CPUs. 0: the native vector.
               {"work_group", {0, 32, 64, 128, 256}},  // GPUs, as the rest. 0: by the group.
               {"tile_rows", {0, 4, 8, 16, 32}},       // Of interleaved signals. 0: by the window.
           }},
          make,
          obstacle};
}

}  // namespace clsift::core
