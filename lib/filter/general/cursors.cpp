// Launches cursors.cl or cursor_queries.cl of cl_kernels/filter/general.
#include <algorithm>

#include "filter/general/tape.hpp"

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

shared::CursorOffsets offsets_for(const SlidingJob& job, std::int64_t samples) {
  constexpr std::int64_t kCacheLine = 128;
  const RecordSizes sizes = sizes_of(job, 1);
  const std::int64_t set_words = ALL_SET_WORDS(samples);
  shared::CursorOffsets offsets{};
  offsets.samples = offsets.cuts + samples * sizes.cuts;
  offsets.sorted = offsets.samples + samples * sizes.key;
  offsets.ranks = offsets.sorted + samples * sizes.key;
  offsets.set = round_up(offsets.ranks + samples * std::int64_t{sizeof(cl_uint)}, sizeof(cl_ulong));
  offsets.end = round_up(offsets.set + set_words * std::int64_t{sizeof(cl_ulong)}, kCacheLine);
  return offsets;
}

bool asks_queries(const SlidingJob& job) { return !job.has_fixed_ranks() || job.ranges; }

Program program_for(const Runtime& runtime, const SlidingJob& job, const Settings&) {
  Defines defines = general_defines(job, 1);
  if (!asks_queries(job)) return {runtime, "filter/general/cursors.cl", defines};
  const Estimator& estimator = estimator_of(job.statistic);
  const std::int64_t means = estimator.times_asked(kMeanOfRanks);
  const std::int64_t mads = estimator.times_asked(kMad);
  const std::int64_t cursors = estimator.times_asked(kQuantile) + 2 * (means + mads);
  defines.set("STATISTIC_KIND", job.statistic.kind)
      .set("ASKS_MEAN", means > 0)
      .set("ASKS_MAD", mads > 0)
      .set("ASKS_STANDING", estimator.need == kStanding)
      .set("CURSORS", job.planes() > 1 ? 0 : cursors);  // 0 stands for one a plane.
  return {runtime, "filter/general/cursor_queries.cl", defines};
}

std::unique_ptr<Launcher> make_cursors(const Runtime& runtime, const SlidingJob& given,
                                       const Settings& settings) {
  const SlidingJob job = given.without_empty_reach();
  const Kernel kernel = program_for(runtime, job, settings)
                            .kernel(asks_queries(job) ? "answer_by_cursors" : "slide_cursors", 1);
  const std::int64_t most_samples = tile_samples(job.window, settings.at("tile_windows"));
  const Tape tape(job, most_samples - job.window + 1);
  // A tile is one segment, or several short ones.
  const std::int64_t segment = tape.segment_length();
  const std::int64_t samples = std::min(
      tape.length(),
      job.ranges ? most_samples : std::max<std::int64_t>(kSmallestTile / segment, 1) * segment);
  shared::TapeTiling tiling{0, tape.windows(), samples, samples - job.window + 1, samples};
  // Ranges have no segments that bring their own overlap, so their tiles overlap.
  if (job.ranges) tiling.step = tiling.windows = most_samples - job.window + 1;
  const shared::CursorOffsets offsets = offsets_for(job, samples);
  const Device& device = runtime.device();
  const std::int64_t wanted = std::clamp(kSmallWorkspace / offsets.end, device.compute_units,
                                         kItemsPerUnit * device.compute_units);
  const std::int64_t items = std::clamp<std::int64_t>(device.max_allocation / offsets.end, 1,
                                                      std::min(wanted, tiles_in(tiling)));
  const Workspace parts(items * offsets.end);
  return launcher_of(parts, [=](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
    tape.launch_queries(chain, kernel, items, buffers, tiling, tiles_in(tiling), workspace,
                        offsets);
  });
}

}  // namespace

// It is written for CPUs, but serves any device that cannot run the wavelets.
Entry cursors_entry() {
  return {.names = {"general", "general-cursors"},
          .takes = every_job(Devices::all),
          .cost = fallback_cost(28, 1000),
          .program = program_for,
          .make = make_cursors};
}

}  // namespace clsift::core::filter
