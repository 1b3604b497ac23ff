// Launches cl_kernels/filter/network/lane_kernel.h.
#include <algorithm>

#include "filter/complete_windows.hpp"
#include "filter/network/launchers.hpp"

namespace clsift::core {
namespace {

// A work-item's tile stays in a core's own cache.
constexpr std::int64_t kTileBytes = std::int64_t{192} << 10;
constexpr std::int64_t kMostStrips = 16;
// A stretch reads a window's worth of samples again, so it is several windows long.
constexpr std::int64_t kWindowsInAStretch = 5;

// The twin of `Lanes` in the kernel.
struct KernelLanes {
  std::int64_t stretches;
  std::int32_t stretch;
  std::int32_t strips;
  std::int32_t pitch;
  std::int32_t interleaved;
  std::int32_t group;
  std::int32_t rank;
  std::uint64_t weight_bits;
};

class LanesLauncher : public FilterLauncher {
 public:
  LanesLauncher(const Device& device, const SlidingJob& job, std::int64_t group,
                std::int64_t wanted_lanes, Defines defines, const LaneProgramMaker& make_program)
      : job_(job) {
    const bool is_wide = device.vector_width * 4 >= 16 * bytes_of(job.output.dtype);
    const std::int64_t lanes = wanted_lanes > 0 ? wanted_lanes : (is_wide ? 16 : 8);
    const std::int64_t capacity = kTileBytes / (lanes * bytes_of(job.output.dtype));
    kernel_ = make_program(defines.set("LANES", lanes)
                               .set("TILE_VECTORS", capacity)
                               .set("MOST_STRIPS", kMostStrips))
                  .kernel("network_in_lanes", 1);
    const KeptRanks ranks = complete_ranks(job);
    lanes_.group = static_cast<std::int32_t>(group);
    lanes_.rank = static_cast<std::int32_t>(ranks.first);
    lanes_.weight_bits = job.bits_of(ranks.weight > 0 ? job.rounded_weight(ranks.weight) : 0);

    // Interleaved signals are read in bands of several vectors, to use whole cache lines.
    const std::int64_t rows = job.output.count();
    const bool interleaved = job.input.interleaved();
    const std::int64_t longest =
        std::min(std::max<std::int64_t>(kWindowsInAStretch * job.window, interleaved ? 256 : 512),
                 capacity - job.window - group - 16);
    // A small job is cut finer, to fill the lanes.
    const std::int64_t wanted = std::min(longest, ceil_div(job.output.size(), lanes));
    const std::int64_t whole_groups = std::max(wanted / group, std::int64_t{1}) * group;
    lanes_.stretches = ceil_div(job.output.length, whole_groups);
    const std::int64_t stretch = ceil_div(job.output.length, lanes_.stretches);
    // Odd, so that strips don't share cache sets.
    const std::int64_t pitch = (round_up(stretch, group) + job.window) | 1;
    const std::int64_t all_strips = ceil_div(rows * lanes_.stretches, lanes);
    const std::int64_t strips =
        interleaved ? std::min({capacity / pitch, kMostStrips, ceil_div(rows, lanes),
                                ceil_div(all_strips, 2 * device.compute_units)})
                    : 1;
    lanes_.stretch = static_cast<std::int32_t>(stretch);
    lanes_.strips = static_cast<std::int32_t>(floor_power_of_two(strips));
    lanes_.pitch = static_cast<std::int32_t>(pitch);
    lanes_.interleaved = interleaved ? 1 : 0;
    items_ = ceil_div(all_strips, lanes_.strips);
  }

  void enqueue(Chain& chain, const FilterBuffers& buffers, DeviceMem) const override {
    chain.launch(kernel_, items_, buffers.input, job_.input, buffers.output, job_.output,
                 buffers.gaps, job_.for_kernel(), lanes_);
  }

 private:
  SlidingJob job_;
  Kernel kernel_;
  KernelLanes lanes_{};
  std::int64_t items_ = 0;
};

}  // namespace

std::unique_ptr<FilterLauncher> make_in_lanes(const Device& device, const SlidingJob& job,
                                              std::int64_t group, std::int64_t lanes,
                                              Defines defines,
                                              const LaneProgramMaker& make_program) {
  return std::make_unique<LanesLauncher>(device, job, group, lanes, std::move(defines),
                                         make_program);
}

std::unique_ptr<FilterLauncher> make_network_in_lanes(Runtime& runtime, const SlidingJob& job,
                                                      NetworkShape shape,
                                                      const Settings& settings) {
  return make_in_lanes(runtime.device(), job, shape.group, settings.at("lanes"),
                       complete_window_defines(job), [&](const Defines& defines) {
                         return network_program(runtime, "filter/network/lanes.cl", job, shape,
                                                defines);
                       });
}

}  // namespace clsift::core
