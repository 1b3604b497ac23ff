// Launches local_wavelet.cl or global_wavelet.cl of cl_kernels/filter/general.
#include <algorithm>
#include <array>
#include <bit>

#include "filter/general/stream.hpp"
#include "filter/table.hpp"

namespace clsift::core::filter {
namespace {

constexpr std::int64_t kItemKeys = 16;
constexpr std::int64_t kSmallestGroup = 32;
constexpr std::int64_t kWordKeys = 32;
constexpr std::int64_t kWordBytes = 8;

// What both launchers need.
struct Shape {
  std::int64_t group_size;
  std::int64_t chunk_samples;  // The most that share the workspace.

  [[nodiscard]] std::int64_t tile() const { return kItemKeys * group_size; }
  [[nodiscard]] Defines defines(const SlidingJob& job) const {
    return job.defines()
        .set("GROUP_ITEMS", group_size)
        .set("TILE_LOG2", std::countr_zero(static_cast<std::uint64_t>(tile())));
  }
};

// An upper bound for both programs. Each work-item needs its keys with a gap, their codes,
// half a word of each level, and a value to scan.
std::int64_t local_bytes(const SlidingJob& job, std::int64_t group_size) {
  return (group_size + 8) * ((kItemKeys + 1) * key_bytes(job) + 2 * kItemKeys + 13 * 4 + 4);
}

// Interleaved rows take turns in the stream, so that groups that run together share cache lines.
Stream stream_for(const SlidingJob& job) {
  return {job, job.input.interleaved() ? std::max<std::int64_t>(32 * job.window, 1 << 14)
                                       : job.output.length};
}

class LocalLauncher : public Launcher {
 public:
  LocalLauncher(const Runtime& runtime, const SlidingJob& job, const Shape& shape)
      : stream_(stream_for(job)),
        kernel_(Program(runtime, "filter/general/local_wavelet.cl", shape.defines(job))
                    .kernel("filter_tile", shape.group_size)),
        tile_(shape.tile()),
        tile_windows_(tile_ - job.window + 1),
        chunk_windows_(stream_.windows()) {
    if (!stream_.is_mean()) return;
    const std::int64_t tiles = ceil_div(stream_.windows(), tile_windows_);
    const std::int64_t chunk_tiles = std::min(tiles, ceil_div(shape.chunk_samples, tile_));
    const std::int64_t samples = tiles == 1 ? stream_.length() : chunk_tiles * tile_;
    chunk_windows_ = ceil_div(tiles, ceil_div(tiles, chunk_tiles)) * tile_windows_;
    workspace_.add(samples * key_bytes(job));
    cuts_ = workspace_.add(samples * cuts_bytes(job));
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    for (std::int64_t first = 0; first < stream_.windows(); first += chunk_windows_) {
      const Tiling tiling{first, std::min(first + chunk_windows_, stream_.windows()), tile_windows_,
                          tile_windows_, tile_};
      stream_.launch(chain, kernel_, tiling.tiles(), buffers, tiling, workspace, workspace + cuts_);
    }
  }

 private:
  Stream stream_;
  Kernel kernel_;
  std::int64_t tile_;
  std::int64_t tile_windows_;
  std::int64_t chunk_windows_;
  std::int64_t cuts_ = 0;
};

class GlobalLauncher : public Launcher {
 public:
  GlobalLauncher(const Runtime& runtime, const SlidingJob& job, const Shape& shape)
      : stream_(stream_for(job)),
        window_(job.window),
        block_(shape.tile()),
        levels_(8 * key_bytes(job) + 1) {
    const Program program(runtime, "filter/general/global_wavelet.cl", shape.defines(job));
    load_ = program.kernel("load_keys", shape.group_size);
    build_ = program.kernel("build_level", shape.group_size);
    select_ = program.kernel("select_in_chunk", shape.group_size);
    means_ = program.kernel("sum_tile", shape.group_size);

    const std::int64_t most_windows =
        std::min(std::max(shape.chunk_samples, window_), stream_.windows());
    chunk_windows_ = ceil_div(stream_.windows(), ceil_div(stream_.windows(), most_windows));
    const std::int64_t blocks = blocks_for(most_windows);
    const std::int64_t array_bytes = blocks * block_ * key_bytes(job);
    // The cuts take the place of the two arrays between which the levels move the keys.
    workspace_.add(stream_.is_mean() ? array_bytes : 0);
    const std::int64_t cuts_size = stream_.is_mean() ? most_windows * cuts_bytes(job) : 0;
    const std::int64_t cuts = workspace_.add(std::max(cuts_size, 2 * array_bytes));
    moved_keys_ = {cuts, cuts + array_bytes};
    block_zeros_ = workspace_.add(levels_ * blocks * 4);
    words_ = workspace_.add(levels_ * (blocks * block_ / kWordKeys + 1) * kWordBytes);
  }

  // A chunk is too wide to skip for having no gaps.
  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    for (std::int64_t first = 0; first < stream_.windows(); first += chunk_windows_) {
      enqueue_chunk(chain, {buffers[kInput], buffers[kOutput]}, workspace, first,
                    std::min(chunk_windows_, stream_.windows() - first));
    }
  }

 private:
  [[nodiscard]] std::int64_t blocks_for(std::int64_t windows) const {
    return ceil_div(windows + window_ - 1, block_);
  }

  void enqueue_chunk(Chain& chain, const Buffers& buffers, DeviceMem workspace, std::int64_t first,
                     std::int64_t windows) const {
    const auto blocks = static_cast<std::uint32_t>(blocks_for(windows));
    const DeviceMem samples = workspace;
    const DeviceMem cuts = workspace + moved_keys_[0];
    const auto keys = [&](int level) { return workspace + moved_keys_.at(level % 2); };
    stream_.launch(chain, load_, blocks, buffers, first, blocks, samples, keys(0),
                   workspace + block_zeros_);
    for (std::int32_t level = 0; level < levels_; ++level) {
      chain.launch(build_, blocks, level, blocks, keys(level), keys(level + 1),
                   workspace + block_zeros_, workspace + words_);
    }
    stream_.launch(chain, select_, ceil_div(windows, select_.group_size), buffers, first,
                   static_cast<std::uint32_t>(windows), blocks, workspace + words_, cuts);
    if (!stream_.is_mean()) return;
    // Each tile sums its first window in full, so wide windows need long tiles.
    const std::int64_t tile = block_ * ceil_div(window_, 16 * block_);
    const Tiling tiling{first, first + windows, tile, tile, tile};
    stream_.launch(chain, means_, tiling.tiles(), buffers, tiling, samples, cuts);
  }

  Stream stream_;
  Kernel load_;
  Kernel build_;
  Kernel select_;
  Kernel means_;
  std::int64_t window_;
  std::int64_t block_;
  std::int64_t levels_;
  std::int64_t chunk_windows_ = 0;
  std::array<std::int64_t, 2> moved_keys_{};
  std::int64_t block_zeros_ = 0;
  std::int64_t words_ = 0;
};

// Its group is under kSmallestGroup if the device cannot run one.
Shape shape_for(const Device& device, const SlidingJob& job, const Settings& settings) {
  std::int64_t group_size = device.group_size(settings.at("group_size"));
  while (group_size >= kSmallestGroup && local_bytes(job, group_size) > device.local_memory)
    group_size /= 2;
  // A sample takes under 8 keys of workspace; half an allocation is left for the window.
  const std::int64_t fitting = device.max_allocation / (16 * key_bytes(job));
  return {group_size,
          std::clamp<std::int64_t>(fitting, 1, std::int64_t{1} << settings.at("chunk_log2"))};
}

template <class Made>
std::unique_ptr<Launcher> make_wavelet(const Runtime& runtime, const SlidingJob& job,
                                       const Settings& settings) {
  return std::make_unique<Made>(runtime, job.without_empty_reach(),
                                shape_for(runtime.device(), job, settings));
}

std::string group_obstacle(const Device& device, const SlidingJob& job, const Settings& settings) {
  if (shape_for(device, job, settings).group_size >= kSmallestGroup) return {};
  return concat("the device cannot run ", kSmallestGroup, " work-items with their local memory");
}

std::string tile_obstacle(const Device& device, const SlidingJob& job, const Settings& settings) {
  // Past this, a tile has so few windows that global memory is faster.
  const std::int64_t widest = shape_for(device, job, settings).tile() * 5 / 6;
  if (job.without_empty_reach().window > widest) return window_obstacle(job, widest);
  return group_obstacle(device, job, settings);
}

}  // namespace

Row<SlidingJob> local_wavelet_row() {
  return {{"general", "general-local-wavelet"},
          Devices::gpus,
          make_wavelet<LocalLauncher>,
          tile_obstacle};
}

Row<SlidingJob> global_wavelet_row() {
  return {{"general", "general-global-wavelet"},
          Devices::gpus,
          make_wavelet<GlobalLauncher>,
          group_obstacle};
}

}  // namespace clsift::core::filter
