// Launches cl_kernels/filter/general/tiles.cl.
#include "filter/general/tape.hpp"
#include "filter/network/source.hpp"

namespace clsift::core::filter {
namespace {

using shared::MOST_RAKES, shared::WORD_MARKS;

constexpr std::int64_t kLargestGroup = 128;

struct Shape {
  int ranks;  // That a window keeps, in the plane that needs most.
  std::int64_t item_words;
  std::int64_t item_windows;
  std::int32_t top_level;  // A family has 2^top_level work-items.
  std::int64_t group_size;

  // A merge deals out as many work-items' words as each has.
  [[nodiscard]] bool can_run() const {
    return group_size >= std::max(item_words, std::int64_t{1} << top_level);
  }
  [[nodiscard]] std::int64_t tile_windows() const { return group_size * item_windows; }
  [[nodiscard]] std::int64_t words(const SlidingJob& job) const {
    return ceil_div(tile_windows() + job.window, WORD_MARKS);
  }
  [[nodiscard]] LocalMemory samples(const SlidingJob& job) const {
    return {words(job) * WORD_MARKS * bytes_of(job.output.dtype)};
  }
  [[nodiscard]] LocalMemory marks(const SlidingJob& job) const {
    return {(words(job) + 1) * std::int64_t{sizeof(shared::Marks)}};
  }
  [[nodiscard]] std::int64_t local_memory(const SlidingJob& job) const {
    const std::int64_t exchange = group_size * (item_words + 1) * bytes_of(job.output.dtype);
    // The scan of a mean's sums, and its first window.
    const std::int64_t sums = (SCAN_SLOTS(group_size) + 4) * 2 * bytes_of(job.output.dtype);
    return exchange + (job.is_summed() ? sums : 0) + samples(job).bytes + marks(job).bytes;
  }
};

Shape shape_with(const Device& device, const SlidingJob& job, std::int64_t item_words) {
  Shape shape{.ranks = 0,
              .item_words = item_words,
              .item_windows = 0,
              .top_level = 0,
              .group_size = device.group_size(kLargestGroup)};
  for (const shared::Plane& plane : job.shared_planes().plane)
    shape.ranks = std::max(shape.ranks, plane.filling.ranks);
  // Each window takes one of the candidates, and so does each rank past the first.
  shape.item_windows = (item_words - shape.ranks) | 1;
  shape.top_level =
      log2_of(ceil_power_of_two(ceil_div(job.window + 1, shape.item_windows + item_words)));
  while (shape.group_size >= item_words && shape.local_memory(job) > device.free_local_memory())
    shape.group_size /= 2;
  return shape;
}

Shape shape_for(const Device& device, const SlidingJob& job) {
  // Two cuts, or wide values, take too many registers with the larger number of words.
  if (job.is_summed() || job.output.dtype == DType::float64) {
    if (const Shape fewer = shape_with(device, job, 16); fewer.can_run()) return fewer;
  }
  return shape_with(device, job, 32);
}

constexpr Abilities kTakes{.devices = Devices::gpus,
                           .statistics = kQuantile | kMeanOfRanks,
                           .planes = shared::MOST_SHARED_PLANES};

Limits limits(const Device& device, const SlidingJob& job, const Settings&) {
  const Shape shape = shape_for(device, job);
  // With gaps, each plane would need fillers of its own.
  return {needs("complete windows for several quantiles at a time",
                job.planes() == 1 || !job.has_gaps()),
          fillers_for_gaps(job),
          {"windows", job.window, CLSIFT_MAX_WINDOW, shape.item_windows},
          needs("larger work-groups or more local memory for this window", shape.can_run())};
}

SlidingJob narrowest_for(const Device& device, const SlidingJob& given) {
  const SlidingJob job = given.without_empty_reach();
  const bool is_narrower = job.window < given.window;
  return is_narrower && can_meet(kTakes, demands_of(job)) && are_kept(limits(device, job, {}))
             ? job
             : given;
}

Program program_for(const Runtime& runtime, const SlidingJob& given, const Settings&) {
  const SlidingJob job = narrowest_for(runtime.device(), given);
  const Shape shape = shape_for(runtime.device(), job);
  return {runtime, "filter/general/tiles.cl",
          type_defines(job.input.dtype)
              .set("SHORT_BLOCKS", runtime.device().quirks.slow_on_long_blocks)
              .set("GROUP_SIZE", shape.group_size)
              .set("TILE_LOG2", log2_of(shape.group_size * shape.item_words))
              .set("ITEM_LOG2", log2_of(shape.item_words))
              .set("SORT_WORDS", concat("sort_", shape.item_words))
              .set("ITEM_WINDOWS", shape.item_windows)
              .set("FILLED_RANKS", shape.ranks)
              .set("PLANES", job.searched_planes())
              .set("IS_SUMMED", job.is_summed())
              .set("FILLS_GAPS", job.has_gaps()),
          [=] {
            return leaf_source(static_cast<int>(shape.item_windows), shape.ranks,
                               static_cast<int>(shape.item_words));
          }};
}

std::unique_ptr<Launcher> make_tiles(const Runtime& runtime, const SlidingJob& given,
                                     const Settings& settings) {
  const SlidingJob job = narrowest_for(runtime.device(), given);
  const Shape shape = shape_for(runtime.device(), job);
  const Kernel kernel =
      program_for(runtime, given, settings).kernel("filter_tile", shape.group_size);
  const shared::Planes planes = job.shared_planes();
  const Tape tape = Tape::for_gpus(job);
  const shared::TapeTiling tiling{0, tape.windows(), shape.tile_windows(), shape.tile_windows(), 0};
  return launcher_of({}, [=](Chain& chain, const Buffers& buffers, DeviceMem) {
    tape.launch(chain, kernel, tiles_in(tiling), buffers, tiling, planes, shape.top_level,
                static_cast<std::uint32_t>(shape.words(job)), shape.samples(job), shape.marks(job));
  });
}

}  // namespace

Entry general_tiles_entry() {
  return {.names = {"general", "general-tiles"},
          .takes = kTakes,
          .limits = limits,
          .cost = ranks_cost(2),
          .program = program_for,
          .make = make_tiles};
}

}  // namespace clsift::core::filter
