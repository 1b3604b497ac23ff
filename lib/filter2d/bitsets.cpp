// Launches cl_kernels/filter2d/bitsets.cl.
#include <algorithm>

#include "filter2d/table.hpp"
#include "filter2d/tiles.hpp"

namespace clsift::core::filter2d {
namespace {

// So that a core which is held up leaves work for the others.
constexpr std::int64_t kItemsForACore = 4;
// The workspace stays under the input's size, unless that would keep cores from a small image.
constexpr std::int64_t kHarmlessWorkspace = std::int64_t{32} << 20;
constexpr std::int64_t kSortScratchASample = 2 * sizeof(cl_ulong);

// A larger tile sorts fewer samples twice, but its windows are sparser among its ranks.
std::int64_t tile_side(std::int64_t window, std::int64_t outputs, const Settings& settings) {
  const std::int64_t natural = window < 12 ? 32 : window < 45 ? 64 : shared::LONGEST_BITSET_TILE;
  return std::min(settings.at("tile") > 0 ? settings.at("tile") : natural, outputs);
}

shared::BitsetOffsets offsets_for(const Job& job, std::int64_t height, std::int64_t width) {
  const std::int64_t columns = width + job.x.window - 1;
  const std::int64_t samples = (height + job.y.window - 1) * columns;
  Workspace item;
  shared::BitsetOffsets offsets{};
  offsets.samples = item.add(samples * bytes_of(job.output().dtype));
  offsets.sorted = item.add(samples * bytes_of(job.output().dtype));
  offsets.ranks = item.add(samples * std::int64_t{sizeof(cl_uint)});
  offsets.sets = item.add((width + 1) * (samples / 64 + 1) * std::int64_t{sizeof(cl_ulong)});
  offsets.words =
      item.add((columns + samples + shared::COUNT_LANES) * std::int64_t{sizeof(cl_short)});
  offsets.end = round_up(std::max(item.bytes(), offsets.sets + samples * kSortScratchASample), 64);
  return offsets;
}

Program program_for(const Runtime& runtime, const Job& job, const Settings&) {
  return {runtime, "filter2d/bitsets.cl", type_defines(job.input().dtype).set("LANES", 8)};
}

class BitsetsLauncher : public Launcher {
 public:
  BitsetsLauncher(const Runtime& runtime, const Job& job, const Settings& settings)
      : BitsetsLauncher(runtime, job, tile_side(job.y.window, job.output().length, settings),
                        tile_side(job.x.window, job.output().extent(1), settings)) {}

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    tiles_.launch(chain, kernel_, items_, buffers, offsets_, workspace);
  }

 private:
  BitsetsLauncher(const Runtime& runtime, const Job& job, std::int64_t height, std::int64_t width)
      : tiles_(job, height, width),
        offsets_(offsets_for(job, height, width)),
        kernel_(program_for(runtime, job, {}).kernel("slide_bitsets", 1)) {
    const std::int64_t cores = runtime.device().compute_units;
    const std::int64_t fitting =
        std::max(job.input().bytes() / 2, kHarmlessWorkspace) / offsets_.end;
    const std::int64_t rounds = std::min(fitting / cores, kItemsForACore);
    items_ = std::clamp<std::int64_t>(rounds > 0 ? rounds * cores : fitting, 1, tiles_.count());
    workspace_.add(items_ * offsets_.end);
  }

  Tiles tiles_;
  shared::BitsetOffsets offsets_;
  Kernel kernel_;
  std::int64_t items_ = 1;
};

// It is written for CPUs, but serves any device that cannot run the sieve.
Cost cost(const Device& device, const Job& job, const Settings&) {
  return {seconds_for(device, job.output().size(), device.vector_cpu ? kBitsetsNanoseconds : 1000)};
}

}  // namespace

Entry bitsets_entry() {
  return {.names = {"general", "general-bitsets"},
          .takes = {.statistics = kOneRank},
          .cost = cost,
          .program = program_for,
          .make = make<BitsetsLauncher, Job>};
}

}  // namespace clsift::core::filter2d
