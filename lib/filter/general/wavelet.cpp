// Launches the kernels of cl_kernels/filter/general that build a wavelet matrix and look in it.
#include <algorithm>
#include <tuple>

#include "filter/general/tape.hpp"

namespace clsift::core::filter {
namespace {

using shared::WORD_CODES;

constexpr std::int64_t kSmallestGroup = 32;

// Whether it is a job for cl_kernels/filter/general/steps.h. Shorter ranges are summed faster one
// by one.
bool goes_by_steps(const SlidingJob& job) {
  constexpr std::int64_t kLongestSummedAlone = 400;
  return job.ranges && job.need() == kMeanOfRanks && job.window > kLongestSummedAlone;
}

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
  const std::int64_t chunk = std::min(fitting, std::int64_t{1} << settings.at("chunk_log2"));
  // Its two steps take up to 16 more.
  constexpr std::int64_t kSharesOfSteps = 4;
  return {group_size,
          std::max<std::int64_t>(goes_by_steps(job) ? chunk / kSharesOfSteps : chunk, 1),
          sizes_of(job, group_size)};
}

Program local_program(const Runtime& runtime, const SlidingJob& job, const Settings& settings) {
  const std::int64_t group_size = shape_for(runtime.device(), job, settings).group_size;
  if (goes_by_steps(job))
    return {runtime, "filter/general/local_steps.cl", general_defines(job, group_size)};
  if (job.has_queries())
    return {runtime, "filter/general/local_queries.cl", query_defines(job, group_size)};
  return {runtime, "filter/general/local_wavelet.cl", general_defines(job, group_size)};
}

Program global_program(const Runtime& runtime, const SlidingJob& job, const Settings& settings) {
  return {runtime, "filter/general/global_wavelet.cl",
          general_defines(job, shape_for(runtime.device(), job, settings).group_size)};
}

std::unique_ptr<Launcher> make_local(const Runtime& runtime, const SlidingJob& given,
                                     const Settings& settings) {
  const SlidingJob job = given.without_empty_reach();
  const Shape shape = shape_for(runtime.device(), job, settings);
  const bool by_steps = goes_by_steps(job);
  const char* name = by_steps            ? "means_in_tile"
                     : job.has_queries() ? "answer_in_tile"
                                         : "filter_tile";
  const Kernel kernel = local_program(runtime, job, settings).kernel(name, shape.group_size);
  const Tape tape = Tape::for_gpus(job);
  const std::int64_t tile = shape.tile();
  const std::int64_t tile_windows = tile - job.window + 1;
  const std::int64_t pitch = by_steps ? STEPS_TO_COVER(tile_windows, job.window) + 1 : tile;
  std::int64_t chunk_windows = tape.windows();
  Workspace parts;
  std::int64_t cuts = 0;
  if (tape.is_mean() || by_steps) {
    const std::int64_t tiles = ceil_div(tape.windows(), tile_windows);
    const std::int64_t chunk_tiles = std::min(tiles, ceil_div(shape.chunk_samples, tile));
    const std::int64_t records = tiles == 1 && !by_steps ? tape.length() : chunk_tiles * pitch;
    chunk_windows = ceil_div(tiles, ceil_div(tiles, chunk_tiles)) * tile_windows;
    parts.add(records * (by_steps ? shape.sizes.step : shape.sizes.key));
    cuts = parts.add(records * shape.sizes.cuts);
  }
  return launcher_of(parts, [=](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
    for (std::int64_t first = 0; first < tape.windows(); first += chunk_windows) {
      const shared::TapeTiling tiling{first, std::min(first + chunk_windows, tape.windows()),
                                      tile_windows, tile_windows, pitch};
      if (by_steps) {
        tape.launch_queries(chain, kernel, tiles_in(tiling), buffers, tiling, workspace + cuts,
                            workspace);
      } else if (tape.has_queries()) {
        tape.launch_queries(chain, kernel, tiles_in(tiling), buffers, tiling);
      } else {
        tape.launch(chain, kernel, tiles_in(tiling), buffers, tiling, workspace, workspace + cuts);
      }
    }
  });
}

// The kernel that looks in a chunk's wavelet matrix, and the one that sums what it has found.
std::pair<Kernel, Kernel> global_lookers(const Runtime& runtime, const SlidingJob& job,
                                         const Program& builder, std::int64_t group_size) {
  if (goes_by_steps(job)) {
    const Program steps(runtime, "filter/general/global_steps.cl",
                        general_defines(job, group_size));
    return {steps.kernel("record_steps", group_size), steps.kernel("sum_steps", group_size)};
  }
  if (!job.has_queries())
    return {builder.kernel("select_in_chunk", group_size), builder.kernel("sum_tile", group_size)};
  const Program queries(runtime, "filter/general/global_queries.cl",
                        query_defines(job, group_size));
  return {queries.kernel("answer_in_chunk", group_size), {}};
}

std::unique_ptr<Launcher> make_global(const Runtime& runtime, const SlidingJob& given,
                                      const Settings& settings) {
  const SlidingJob job = given.without_empty_reach();
  const Shape shape = shape_for(runtime.device(), job, settings);
  const std::int64_t group_size = shape.group_size;
  const Program program = global_program(runtime, job, settings);
  const Kernel load = program.kernel("load_keys", group_size);
  const Kernel build = program.kernel("build_level", group_size);
  Kernel select, means;
  std::tie(select, means) = global_lookers(runtime, job, program, group_size);
  const bool by_steps = goes_by_steps(job);

  const Tape tape = Tape::for_gpus(job);
  const std::int64_t window = job.window;
  const std::int64_t tile = shape.tile();
  const std::int64_t levels = 8 * shape.sizes.key + 1;
  const std::int64_t most_windows = std::min(std::max(shape.chunk_samples, window), tape.windows());
  const std::int64_t chunk_windows =
      ceil_div(tape.windows(), ceil_div(tape.windows(), most_windows));
  const std::int64_t most_tiles = ceil_div(most_windows + window - 1, tile);
  const std::int64_t array_bytes = most_tiles * tile * shape.sizes.key;
  const std::int64_t steps = by_steps ? STEPS_TO_COVER(most_windows, window) + 1 : 0;
  Workspace parts(tape.is_mean() ? array_bytes : steps * shape.sizes.step);
  // The cuts take the place of the two arrays between which the levels move the keys.
  const std::int64_t cuts_size = (tape.is_mean() ? most_windows : steps) * shape.sizes.cuts;
  const std::int64_t cuts = parts.add(std::max(cuts_size, 2 * array_bytes));
  const std::int64_t tile_zeros = parts.add(levels * most_tiles * std::int64_t{sizeof(cl_uint)});
  const std::int64_t words = parts.add(levels * WORDS_IN_LEVEL(most_tiles * tile) *
                                       std::int64_t{sizeof(shared::LevelWord)});
  // Each tile sums its first window in full, so wide windows need long tiles.
  const std::int64_t summed = tile * ceil_div(window, 16 * tile);

  return launcher_of(parts, [=](Chain& chain, Buffers buffers, DeviceMem workspace) {
    // A chunk is too wide to skip for having no gaps.
    buffers[kGaps] = {};
    const DeviceMem samples = tape.is_mean() ? workspace : DeviceMem{};
    const auto keys = [&](int level) { return workspace + (cuts + level % 2 * array_bytes); };
    for (std::int64_t first = 0; first < tape.windows(); first += chunk_windows) {
      const std::int64_t windows = std::min(chunk_windows, tape.windows() - first);
      const auto tiles = static_cast<std::uint32_t>(ceil_div(windows + window - 1, tile));
      tape.launch(chain, load, tiles, buffers, first, tiles, samples, keys(0),
                  workspace + tile_zeros);
      for (std::int32_t level = 0; level < levels; ++level) {
        chain.launch(build, tiles, level, tiles, keys(level), keys(level + 1),
                     workspace + tile_zeros, workspace + words);
      }
      const std::int64_t groups = ceil_div(windows, group_size);
      const auto count = static_cast<std::uint32_t>(windows);
      if (by_steps) {
        const shared::TapeTiling tiling{0, STEPS_TO_COVER(windows, window), summed, summed, 0};
        tape.launch_queries(chain, select, groups, buffers, first, count, tiles, workspace + cuts,
                            workspace, workspace + words);
        tape.launch_queries(chain, means, tiles_in(tiling), buffers, first, count, tiles,
                            workspace + cuts, workspace, tiling);
      } else if (tape.has_queries()) {
        tape.launch_queries(chain, select, groups, buffers, first, count, tiles, workspace + words);
      } else {
        const shared::TapeTiling tiling{first, first + windows, summed, summed, summed};
        tape.launch(chain, select, groups, buffers, first, count, tiles, workspace + words,
                    workspace + cuts);
        if (tape.is_mean())
          tape.launch(chain, means, tiles_in(tiling), buffers, tiling, samples, workspace + cuts);
      }
    }
  });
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
          .make = make_local};
}

Entry global_wavelet_entry() {
  return {.names = {"general", "general-global-wavelet"},
          .takes = every_job(Devices::gpus),
          .limits = global_limits,
          .cost = fallback_cost(kNever, 28),
          .program = global_program,
          .make = make_global};
}

}  // namespace clsift::core::filter
