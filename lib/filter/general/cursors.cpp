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
      .set("CURSORS", job.planes() > 1 ? 0 : cursors);  // 0 stands for one a plane.
  return {runtime, "filter/general/cursor_queries.cl", defines};
}

class CursorsLauncher : public Launcher {
 public:
  CursorsLauncher(const Runtime& runtime, const SlidingJob& job, const Program& program,
                  std::int64_t most_samples)
      : tape_(job, most_samples - job.window + 1),
        kernel_(program.kernel(asks_queries(job) ? "answer_by_cursors" : "slide_cursors", 1)) {
    // A tile is one segment, or several short ones.
    const std::int64_t segment = tape_.segment_length();
    const std::int64_t samples = std::min(
        tape_.length(),
        job.ranges ? most_samples : std::max<std::int64_t>(kSmallestTile / segment, 1) * segment);
    tiling_ = {0, tape_.windows(), samples, samples - job.window + 1, samples};
    // Ranges have no segments that bring their own overlap, so their tiles overlap.
    if (job.ranges) tiling_.step = tiling_.windows = most_samples - job.window + 1;
    offsets_ = offsets_for(job, samples);
    const Device& device = runtime.device();
    const std::int64_t items = std::clamp(kSmallWorkspace / offsets_.end, device.compute_units,
                                          kItemsPerUnit * device.compute_units);
    items_ = std::clamp<std::int64_t>(device.max_allocation / offsets_.end, 1,
                                      std::min(items, tiles_in(tiling_)));
    workspace_.add(items_ * offsets_.end);
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    tape_.launch_queries(chain, kernel_, items_, buffers, tiling_, tiles_in(tiling_), workspace,
                         offsets_);
  }

 private:
  Tape tape_;
  Kernel kernel_;
  shared::TapeTiling tiling_{};
  shared::CursorOffsets offsets_{};
  std::int64_t items_ = 0;
};

std::unique_ptr<Launcher> make_cursors(const Runtime& runtime, const SlidingJob& given,
                                       const Settings& settings) {
  const SlidingJob job = given.without_empty_reach();
  return std::make_unique<CursorsLauncher>(runtime, job, program_for(runtime, job, settings),
                                           tile_samples(job.window, settings.at("tile_windows")));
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
