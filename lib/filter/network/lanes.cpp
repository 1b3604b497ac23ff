// Launches the two kernels that are built on cl_kernels/filter/network/lane_kernel.h: the network
// that is compiled for its window, and that of `general`.
#include <algorithm>

#include "filter/complete_windows.hpp"
#include "filter/network/program.hpp"
#include "filter/network/source.hpp"
#include "filter/table.hpp"

namespace clsift::core::filter {
namespace {

// A work-item's tile stays in a core's own cache.
constexpr std::int64_t kTileBytes = std::int64_t{192} << 10;
constexpr std::int64_t kMostBundles = 16;
// A stretch reads a window's worth of samples again, so it is several windows long.
constexpr std::int64_t kWindowsInAStretch = 5;
constexpr std::int64_t kWidestCompiledWindow = 512;
constexpr std::int64_t kSmallestGeneralFamily = 16;
// A longer core, which `general` sorts anew for each family, costs more than the cursors do.
constexpr std::int64_t kLongestCore = 512;

// With 0 for `tuned`, those of the native vector.
std::int64_t lanes_for(const Device& device, const SlidingJob& job, std::int64_t tuned) {
  const bool is_wide = device.vector_width * 4 >= 16 * bytes_of(job.output.dtype);
  return tuned > 0 ? tuned : (is_wide ? 16 : 8);
}

std::int64_t tile_vectors(const SlidingJob& job, std::int64_t lanes) {
  return kTileBytes / (lanes * bytes_of(job.output.dtype));
}

Defines with_tile(Defines defines, const SlidingJob& job, std::int64_t lanes) {
  return defines.set("LANES", lanes)
      .set("TILE_VECTORS", tile_vectors(job, lanes))
      .set("MOST_BUNDLES", kMostBundles);
}

class LanesLauncher : public Launcher {
 public:
  LanesLauncher(const Device& device, const SlidingJob& job, const Program& program,
                std::int64_t family, std::int64_t lanes)
      : job_(job), kernel_(program.kernel("network_in_lanes", 1)) {
    const std::int64_t capacity = tile_vectors(job, lanes);
    const KeptRanks ranks = job.ranks();
    bundling_.family = static_cast<std::int32_t>(family);
    bundling_.rank = static_cast<std::int32_t>(ranks.first);
    bundling_.weight_bits = job.bits_of(ranks.weight);

    // Interleaved signals are read several bundles at a time, to use whole cache lines.
    const std::int64_t rows = job.output.count();
    const bool interleaved = job.input.interleaved();
    const std::int64_t longest =
        std::min(std::max<std::int64_t>(kWindowsInAStretch * job.window, interleaved ? 256 : 512),
                 capacity - job.window - family - 16);
    // A small job is cut finer, to fill the lanes.
    const std::int64_t wanted = std::min(longest, ceil_div(job.output.size(), lanes));
    const std::int64_t whole_families = std::max(wanted / family, std::int64_t{1}) * family;
    bundling_.stretches = ceil_div(job.output.length, whole_families);
    const std::int64_t stretch = ceil_div(job.output.length, bundling_.stretches);
    // Odd, so that bundles don't share cache sets.
    const std::int64_t pitch = (round_up(stretch, family) + job.window) | 1;
    const std::int64_t all_bundles = ceil_div(rows * bundling_.stretches, lanes);
    const std::int64_t bundles =
        interleaved ? std::min({capacity / pitch, kMostBundles, ceil_div(rows, lanes),
                                ceil_div(all_bundles, 2 * device.compute_units)})
                    : 1;
    bundling_.stretch = static_cast<std::int32_t>(stretch);
    bundling_.bundles = static_cast<std::int32_t>(floor_power_of_two(bundles));
    bundling_.pitch = static_cast<std::int32_t>(pitch);
    bundling_.interleaved = interleaved ? 1 : 0;
    items_ = ceil_div(all_bundles, bundling_.bundles);
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem) const override {
    chain.launch(kernel_, items_, buffers[kInput], job_.input, buffers[kOutput], job_.output,
                 buffers[kGaps], job_.for_kernel(), bundling_);
  }

 private:
  SlidingJob job_;
  Kernel kernel_;
  shared::Bundling bundling_{};
  std::int64_t items_ = 0;
};

Program compiled_program(const Runtime& runtime, const SlidingJob& job, const Settings& settings) {
  const std::int64_t lanes = lanes_for(runtime.device(), job, settings.at("lanes"));
  return network_program(runtime, "filter/network/lanes.cl", job,
                         network_shape(runtime.device(), job, settings),
                         with_tile(complete_window_defines(job), job, lanes));
}

std::unique_ptr<Launcher> make_compiled(const Runtime& runtime, const SlidingJob& job,
                                        const Settings& settings) {
  const Device& device = runtime.device();
  return std::make_unique<LanesLauncher>(device, job, compiled_program(runtime, job, settings),
                                         network_shape(device, job, settings).family,
                                         lanes_for(device, job, settings.at("lanes")));
}

std::unique_ptr<Launcher> make_general(const Runtime& runtime, const SlidingJob& job,
                                       const Settings&) {
  constexpr int kLeaf = 8;
  // Its candidates hold no padding, so its networks serve every window and rank.
  constexpr network::Selection kAnyRank{2 * kLargestFamily - 1, kLargestFamily - 1, 1,
                                        kLargestFamily};
  const std::int64_t lanes = lanes_for(runtime.device(), job, 0);
  const Defines defines = type_defines(job.input.dtype)
                              .set("FAMILY", kLargestFamily)
                              .set("LEAF", kLeaf)
                              .set("LONGEST_CORE", kLongestCore);
  const Program program(runtime, "filter/general/lanes.cl", with_tile(defines, job, lanes),
                        [=] { return network_source(kAnyRank, kLeaf); });
  return std::make_unique<LanesLauncher>(runtime.device(), job, program, natural_family(job.window),
                                         lanes);
}

std::string general_obstacle(const Device&, const SlidingJob& job, const Settings&) {
  if (job.statistic.kind != shared::QUANTILE || job.has_gaps())
    return "it takes only quantiles of complete windows";
  if (natural_family(job.window) < kSmallestGeneralFamily)
    return concat("the window ", job.window, " is too narrow for it");
  return window_obstacle(job, kLongestCore + kLargestFamily - 1);
}

}  // namespace

Row<SlidingJob> network_lanes_row() {
  return {.names = {"network", "network-lanes"},
          .devices = Devices::cpus,
          .make = make_compiled,
          .obstacle = [](const Device&, const SlidingJob& job,
                         const Settings&) { return window_obstacle(job, kWidestCompiledWindow); },
          .suits_a_call =
              [](const Runtime& runtime, const SlidingJob& job, const Settings& settings) {
                return repays_compiling(runtime, job, compiled_program(runtime, job, settings));
              }};
}

// It is faster than the cursors, but a second program to compile.
Row<SlidingJob> general_lanes_row() {
  const auto is_large = [](const Device&, const SlidingJob& job, const Settings& settings) {
    return job.output.size() >= (std::int64_t{1} << settings.at("lanes_log2"));
  };
  return {{"general", "general-lanes"}, Devices::cpus, make_general, general_obstacle, is_large};
}

}  // namespace clsift::core::filter
