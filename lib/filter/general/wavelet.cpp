// Launches the kernels of cl_kernels/filter/general that build a wavelet matrix and look in it.
#include <algorithm>
#include <array>

#include "filter/general/tape.hpp"

namespace clsift::core::filter {
namespace {

using shared::WORD_CODES;

constexpr std::int64_t kSmallestGroup = 32;

// What both launchers need.
struct Shape {
  std::int64_t group_size;
  std::int64_t chunk_samples;  // The most that share the workspace.
  RecordSizes sizes;

  [[nodiscard]] std::int64_t tile() const { return shared::ITEM_CODES * group_size; }
};

// Its group is under kSmallestGroup if the device cannot run one.
Shape shape_for(const Device& device, const SlidingJob& job, const Settings& settings) {
  std::int64_t group_size = device.group_size(settings.at("group_size"));
  while (group_size >= kSmallestGroup &&
         sizes_of(job, group_size).local_memory > device.free_local_memory())
    group_size /= 2;
  // A sample takes under 8 keys of workspace; half an allocation is left for the window.
  const std::int64_t fitting = device.max_allocation / (16 * sizes_of(job, 1).key);
  return {group_size,
          std::clamp<std::int64_t>(fitting, 1, std::int64_t{1} << settings.at("chunk_log2")),
          sizes_of(job, group_size)};
}

Program local_program(const Runtime& runtime, const SlidingJob& job, const Settings& settings) {
  const std::int64_t group_size = shape_for(runtime.device(), job, settings).group_size;
  if (job.has_queries())
    return {runtime, "filter/general/local_queries.cl", query_defines(job, group_size)};
  return {runtime, "filter/general/local_wavelet.cl", general_defines(job, group_size)};
}

Program global_program(const Runtime& runtime, const SlidingJob& job, const Settings& settings) {
  return {runtime, "filter/general/global_wavelet.cl",
          general_defines(job, shape_for(runtime.device(), job, settings).group_size)};
}

class LocalLauncher : public Launcher {
 public:
  LocalLauncher(const Runtime& runtime, const SlidingJob& job, const Settings& settings,
                const Shape& shape)
      : tape_(Tape::for_gpus(job)),
        kernel_(
            local_program(runtime, job, settings)
                .kernel(job.has_queries() ? "answer_in_tile" : "filter_tile", shape.group_size)),
        tile_(shape.tile()),
        tile_windows_(tile_ - job.window + 1),
        chunk_windows_(tape_.windows()) {
    if (!tape_.is_mean()) return;
    const std::int64_t tiles = ceil_div(tape_.windows(), tile_windows_);
    const std::int64_t chunk_tiles = std::min(tiles, ceil_div(shape.chunk_samples, tile_));
    const std::int64_t samples = tiles == 1 ? tape_.length() : chunk_tiles * tile_;
    chunk_windows_ = ceil_div(tiles, ceil_div(tiles, chunk_tiles)) * tile_windows_;
    workspace_.add(samples * shape.sizes.key);
    cuts_ = workspace_.add(samples * shape.sizes.cuts);
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    for (std::int64_t first = 0; first < tape_.windows(); first += chunk_windows_) {
      const shared::TapeTiling tiling{first, std::min(first + chunk_windows_, tape_.windows()),
                                      tile_windows_, tile_windows_, tile_};
      if (tape_.has_queries()) {
        tape_.launch_queries(chain, kernel_, tiles_in(tiling), buffers, tiling);
      } else {
        tape_.launch(chain, kernel_, tiles_in(tiling), buffers, tiling, workspace,
                     workspace + cuts_);
      }
    }
  }

 private:
  Tape tape_;
  Kernel kernel_;
  std::int64_t tile_;
  std::int64_t tile_windows_;
  std::int64_t chunk_windows_;
  std::int64_t cuts_ = 0;
};

class GlobalLauncher : public Launcher {
 public:
  GlobalLauncher(const Runtime& runtime, const SlidingJob& job, const Settings& settings,
                 const Shape& shape)
      : tape_(Tape::for_gpus(job)),
        window_(job.window),
        tile_(shape.tile()),
        levels_(8 * shape.sizes.key + 1) {
    const Program program = global_program(runtime, job, settings);
    load_ = program.kernel("load_keys", shape.group_size);
    build_ = program.kernel("build_level", shape.group_size);
    select_ = job.has_queries() ? Program(runtime, "filter/general/global_queries.cl",
                                          query_defines(job, shape.group_size))
                                      .kernel("answer_in_chunk", shape.group_size)
                                : program.kernel("select_in_chunk", shape.group_size);
    means_ = program.kernel("sum_tile", shape.group_size);

    const std::int64_t most_windows =
        std::min(std::max(shape.chunk_samples, window_), tape_.windows());
    chunk_windows_ = ceil_div(tape_.windows(), ceil_div(tape_.windows(), most_windows));
    const std::int64_t tiles = tiles_for(most_windows);
    const std::int64_t array_bytes = tiles * tile_ * shape.sizes.key;
    // The cuts take the place of the two arrays between which the levels move the keys.
    workspace_.add(tape_.is_mean() ? array_bytes : 0);
    const std::int64_t cuts_size = tape_.is_mean() ? most_windows * shape.sizes.cuts : 0;
    const std::int64_t cuts = workspace_.add(std::max(cuts_size, 2 * array_bytes));
    moved_keys_ = {cuts, cuts + array_bytes};
    tile_zeros_ = workspace_.add(levels_ * tiles * std::int64_t{sizeof(cl_uint)});
    words_ = workspace_.add(levels_ * WORDS_IN_LEVEL(tiles * tile_) *
                            std::int64_t{sizeof(shared::LevelWord)});
  }

  // A chunk is too wide to skip for having no gaps.
  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    for (std::int64_t first = 0; first < tape_.windows(); first += chunk_windows_) {
      enqueue_chunk(chain, {buffers[kInput], buffers[kOutput], {}, buffers[kRanges]}, workspace,
                    first, std::min(chunk_windows_, tape_.windows() - first));
    }
  }

 private:
  [[nodiscard]] std::int64_t tiles_for(std::int64_t windows) const {
    return ceil_div(windows + window_ - 1, tile_);
  }

  void enqueue_chunk(Chain& chain, const Buffers& buffers, DeviceMem workspace, std::int64_t first,
                     std::int64_t windows) const {
    const auto tiles = static_cast<std::uint32_t>(tiles_for(windows));
    const DeviceMem samples = tape_.is_mean() ? workspace : DeviceMem{};
    const DeviceMem cuts = workspace + moved_keys_[0];
    const auto keys = [&](int level) { return workspace + moved_keys_.at(level % 2); };
    tape_.launch(chain, load_, tiles, buffers, first, tiles, samples, keys(0),
                 workspace + tile_zeros_);
    for (std::int32_t level = 0; level < levels_; ++level) {
      chain.launch(build_, tiles, level, tiles, keys(level), keys(level + 1),
                   workspace + tile_zeros_, workspace + words_);
    }
    if (tape_.has_queries()) {
      return tape_.launch_queries(chain, select_, ceil_div(windows, select_.group_size), buffers,
                                  first, static_cast<std::uint32_t>(windows), tiles,
                                  workspace + words_);
    }
    tape_.launch(chain, select_, ceil_div(windows, select_.group_size), buffers, first,
                 static_cast<std::uint32_t>(windows), tiles, workspace + words_, cuts);
    if (!tape_.is_mean()) return;
    // Each tile sums its first window in full, so wide windows need long tiles.
    const std::int64_t summed = tile_ * ceil_div(window_, 16 * tile_);
    const shared::TapeTiling tiling{first, first + windows, summed, summed, summed};
    tape_.launch(chain, means_, tiles_in(tiling), buffers, tiling, samples, cuts);
  }

  Tape tape_;
  Kernel load_;
  Kernel build_;
  Kernel select_;
  Kernel means_;
  std::int64_t window_;
  std::int64_t tile_;
  std::int64_t levels_;
  std::int64_t chunk_windows_ = 0;
  std::array<std::int64_t, 2> moved_keys_{};
  std::int64_t tile_zeros_ = 0;
  std::int64_t words_ = 0;
};

template <class Made>
std::unique_ptr<Launcher> make_wavelet(const Runtime& runtime, const SlidingJob& job,
                                       const Settings& settings) {
  return std::make_unique<Made>(runtime, job.without_empty_reach(), settings,
                                shape_for(runtime.device(), job, settings));
}

Limit smallest_group(const Shape& shape) {
  return needs("32 work-items with their local memory", shape.group_size >= kSmallestGroup);
}

Limits local_limits(const Device& device, const SlidingJob& job, const Settings& settings) {
  const Shape shape = shape_for(device, job, settings);
  // Past this, a tile has so few windows that global memory is faster.
  return {smallest_group(shape), windows_up_to(shape.tile() * 5 / 6, job.without_empty_reach())};
}

Limits global_limits(const Device& device, const SlidingJob& job, const Settings& settings) {
  return {smallest_group(shape_for(device, job, settings))};
}

}  // namespace

Entry local_wavelet_entry() {
  return {.names = {"general", "general-local-wavelet"},
          .takes = every_job(Devices::gpus),
          .limits = local_limits,
          .cost = fallback_cost(kNever, 6),
          .program = local_program,
          .make = make_wavelet<LocalLauncher>};
}

Entry global_wavelet_entry() {
  return {.names = {"general", "general-global-wavelet"},
          .takes = every_job(Devices::gpus),
          .limits = global_limits,
          .cost = fallback_cost(kNever, 28),
          .program = global_program,
          .make = make_wavelet<GlobalLauncher>};
}

}  // namespace clsift::core::filter
