// Launches cl_kernels/filter/general/cursors.cl.
#include <algorithm>

#include "filter/general/stream.hpp"
#include "filter/table.hpp"

namespace clsift::core::filter {
namespace {

// A smaller tile spends its time on the radix sort's counters; a larger one leaves the caches.
constexpr std::int64_t kSmallestTile = 2048;
constexpr std::int64_t kLargestCachedTile = 1 << 16;
// Spare work-items even out the load, as long as their scratch is small.
constexpr std::int64_t kItemsPerUnit = 8;
constexpr std::int64_t kSmallWorkspace = 8 << 20;

std::int64_t tile_samples(std::int64_t window, std::int64_t windows_wanted) {
  const std::int64_t windows = std::max<std::int64_t>(windows_wanted, 2);
  return std::max({kSmallestTile, std::min(windows * window, kLargestCachedTile),
                   std::min<std::int64_t>(windows, 4) * window});
}

// The size of `Arrays` in the kernel.
std::int64_t item_bytes(const SlidingJob& job, std::int64_t samples) {
  const std::int64_t set_words = samples / 64 + samples / 4096 + 4;
  return round_up(samples * (cuts_bytes(job) + 2 * key_bytes(job) + 4) + 8 * set_words, 128);
}

class CursorsLauncher : public Launcher {
 public:
  CursorsLauncher(const Runtime& runtime, const SlidingJob& job, std::int64_t most_samples)
      : stream_(job, most_samples - job.window + 1),
        kernel_(Program(runtime, "filter/general/cursors.cl", job.defines().set("GROUP_ITEMS", 1))
                    .kernel("slide_cursors", 1)) {
    // A tile is one stretch, or several short ones.
    const std::int64_t stretch = stream_.stretch_length();
    const std::int64_t samples =
        std::min(stream_.length(), std::max<std::int64_t>(kSmallestTile / stretch, 1) * stretch);
    tiling_ = {0, stream_.windows(), samples, samples - job.window + 1, round_up(samples, 2)};
    item_bytes_ = item_bytes(job, tiling_.pitch);
    const Device& device = runtime.device();
    const std::int64_t items = std::clamp(kSmallWorkspace / item_bytes_, device.compute_units,
                                          kItemsPerUnit * device.compute_units);
    items_ = std::clamp<std::int64_t>(device.max_allocation / item_bytes_, 1,
                                      std::min(items, tiling_.tiles()));
    workspace_.add(items_ * item_bytes_);
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    stream_.launch(chain, kernel_, items_, buffers, tiling_, tiling_.tiles(), workspace,
                   item_bytes_);
  }

 private:
  Stream stream_;
  Kernel kernel_;
  Tiling tiling_{};
  std::int64_t item_bytes_ = 0;
  std::int64_t items_ = 0;
};

std::unique_ptr<Launcher> make_cursors(const Runtime& runtime, const SlidingJob& given,
                                       const Settings& settings) {
  const SlidingJob job = given.without_empty_reach();
  return std::make_unique<CursorsLauncher>(runtime, job,
                                           tile_samples(job.window, settings.at("tile_windows")));
}

}  // namespace

// It is written for CPUs, but serves any device that cannot run the wavelets.
Row<SlidingJob> cursors_row() {
  return {{"general", "general-cursors"}, Devices::all, make_cursors};
}

}  // namespace clsift::core::filter
