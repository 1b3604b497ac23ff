#include <algorithm>

#include "stats/table.hpp"

namespace clsift::core::stats {
namespace {

constexpr std::int64_t kCounterBytes = sizeof(cl_uint);
constexpr std::int64_t kCacheLine = 128;
constexpr std::int64_t kMaxTileRows = 16;
constexpr std::int64_t kMinGroupValues = 8192;  // Fewer don't pay for a work-group's histogram.
constexpr std::int64_t kMaxSegment = 1 << 30;   // A work-group counts in 32 bits.
constexpr std::int32_t kMinDigitBits = 4;
constexpr std::int64_t kGroupSize = 256;
constexpr std::int64_t kFinishGroupSize = 64;

// Wider digits save passes, but their bins must be few beside a row's values.
std::int32_t digit_bits_for(std::int64_t length, std::int32_t widest) {
  if (length >= (1 << 16)) return widest;
  return length >= (1 << 10) ? 8 : kMinDigitBits;
}

std::int64_t group_of(std::int64_t wanted, const Device& device, const Job& job) {
  return device.vector_cpu ? 1 : device.group_size(wanted, 2 * sizes_of(job, 1).kept);
}

Program program_for(const Runtime& runtime, const Job& job, const Settings&) {
  const Device& device = runtime.device();
  return {runtime, "stats/split.cl",
          job.defines(device.vector_cpu ? shared::CPU_LANES : 1)
              .set("RUNS_ONCE", job.quantiles.size() < 2)
              .set("GROUP_SIZE", group_of(kGroupSize, device, job))
              .set("FINISH_GROUP_SIZE", group_of(kFinishGroupSize, device, job))};
}

class SplitLauncher : public Launcher {
 public:
  SplitLauncher(const Runtime& runtime, const Job& job, const Settings& settings)
      : job_(job),
        estimator_(estimator_of(job.statistic)),
        planes_(job.planes()),
        sizes_(sizes_of(job, 1)),
        bin_copies_(runtime.device().vector_cpu ? shared::CPU_BIN_COPIES : 1) {
    const Device& device = runtime.device();
    const std::int64_t group_size = group_of(kGroupSize, device, job);
    const std::int64_t finish_size = group_of(kFinishGroupSize, device, job);
    const Program program = program_for(runtime, job, settings);
    count_digits_ = program.kernel("count_digits", group_size);
    sum_segments_ = program.kernel("sum_segments", group_size);
    narrow_cuts_ = program.kernel("narrow_cuts", finish_size);
    finish_means_ = program.kernel("finish_means", finish_size);

    fit_histograms(device, settings.at("bits"));
    cut_rows(device.compute_units * settings.at("waves"));
    const std::int64_t rows = job.input().count() * planes_.quantiles;
    // One part, so that one command clears both.
    histograms_at_ = round_up(rows * sizes_.progress, kCacheLine);
    zeroed_bytes_ = histograms_at_ + rows * tiling_.counters * kCounterBytes;
    workspace_.add(zeroed_bytes_);
    if (estimator_.times_asked(kMeanOfRanks) > 0)
      sums_at_ = workspace_.add(rows * tiling_.segments * sizes_.kept);
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    chain.fill(workspace, zeroed_bytes_ / kCounterBytes, std::uint32_t{0});
    for (std::int32_t question = 0; question < shared::MOST_QUESTIONS; ++question) {
      if (estimator_.questions[question] != 0) select(chain, buffers, workspace, question);
      if (estimator_.questions[question] == kMeanOfRanks) sum(chain, buffers, workspace, question);
    }
  }

 private:
  [[nodiscard]] std::int64_t tiles() const {
    return ceil_div(job_.input().count(), tiling_.tile_rows);
  }
  [[nodiscard]] std::int64_t groups() const { return tiles() * tiling_.segments; }
  [[nodiscard]] std::int64_t row_bins() const { return (2 << digit_bits_) + 1; }
  [[nodiscard]] std::int64_t tile_bytes() const {
    return tiling_.tile_rows * (row_bins() * bin_copies_ + 1) * kCounterBytes;
  }

  // A tile's histograms must fit local memory: first the digits give way, then the tile.
  void fit_histograms(const Device& device, std::int32_t widest) {
    const Rows rows = job_.input();
    tiling_.tile_rows =
        static_cast<std::int32_t>(rows.interleaved() ? std::min(rows.count(), kMaxTileRows) : 1);
    digit_bits_ = digit_bits_for(rows.length, widest);
    while (tile_bytes() > device.free_local_memory()) {
      if (digit_bits_ > 8) {
        digit_bits_ = 8;
      } else if (tiling_.tile_rows > 1) {
        tiling_.tile_rows /= 2;
      } else if (--digit_bits_ == 1) {
        break;
      }
    }
    tiling_.carries = rows.length > UINT32_MAX ? 1 : 0;
    tiling_.counters = row_bins() << tiling_.carries;
  }

  void cut_rows(std::int64_t wanted_groups) {
    const std::int64_t length = std::max<std::int64_t>(job_.input().length, 1);
    const std::int64_t segments = std::clamp<std::int64_t>(
        length * tiling_.tile_rows / kMinGroupValues, 1,
        std::max<std::int64_t>(wanted_groups / std::max<std::int64_t>(tiles(), 1), 1));
    tiling_.segment = std::min(round_up(ceil_div(length, segments), 256), kMaxSegment);
    tiling_.segments = ceil_div(length, tiling_.segment);
  }

  // Finds both cuts of each row, digit by digit.
  void select(Chain& chain, const Buffers& buffers, DeviceMem workspace,
              std::int32_t question) const {
    const DeviceMem progress = workspace;
    const DeviceMem histograms = workspace + histograms_at_;
    const auto key_bits = static_cast<std::int32_t>(8 * job_.key_bytes());
    for (std::int32_t left = key_bits; left > 0; left -= digit_bits_) {
      const std::int32_t bits = std::min(digit_bits_, left);
      const std::int32_t apart = left == key_bits ? 1 : planes_.quantiles;
      const shared::Pass pass{.shift = left - bits,
                              .bits = bits,
                              .question = question,
                              .of_deviations = estimator_.questions[question] == kMad ? 1 : 0,
                              .quantiles = apart,
                              .sharers = planes_.quantiles / apart};
      chain.launch(count_digits_, groups() * apart, buffers[kInput], job_.input(), tiling_, pass,
                   progress, histograms, LocalMemory{tile_bytes()});
      chain.launch(narrow_cuts_, job_.input().count() * planes_.quantiles, job_.input(),
                   buffers[kOutput], job_.results(), planes_, job_.statistic, tiling_, pass,
                   progress, histograms);
    }
  }

  // Adds up what lies between the cuts.
  void sum(Chain& chain, const Buffers& buffers, DeviceMem workspace, std::int32_t question) const {
    const DeviceMem progress = workspace;
    const DeviceMem sums = workspace + sums_at_;
    const std::int64_t slots = std::max<std::int64_t>(sum_segments_.group_size, tiling_.tile_rows);
    chain.launch(sum_segments_, groups(), buffers[kInput], job_.input(), tiling_, progress, sums,
                 LocalMemory{slots * sizes_.kept});
    chain.launch(finish_means_, job_.input().count(), job_.input(), buffers[kOutput],
                 job_.results(), planes_, job_.statistic, tiling_, question, progress, sums);
  }

  Job job_;
  Estimator estimator_;
  shared::OutputPlanes planes_;
  RecordSizes sizes_;
  std::int64_t bin_copies_;
  std::int32_t digit_bits_ = 0;
  shared::Tiling tiling_{};
  std::int64_t histograms_at_ = 0;
  std::int64_t zeroed_bytes_ = 0;
  std::int64_t sums_at_ = 0;
  Kernel count_digits_;
  Kernel narrow_cuts_;
  Kernel sum_segments_;
  Kernel finish_means_;
};

// On a CPU, each pass has its launches and each row its histograms, and values that lie apart read
// slowly.
Cost cost(const Device& device, const Job& job, const Settings&) {
  constexpr double kLaunches = 7;
  const Rows rows = job.input();
  if (!device.vector_cpu) return {seconds_for(device, rows.size(), 0.7 * job.selections())};
  const double value =
      rows.step == 1 ? 2.45 : std::min(3.5 + 0.22 * static_cast<double>(rows.count()), 8.75);
  const double seconds = kLaunches * device.launch_seconds +
                         seconds_for(device, rows.count(), 7000) +
                         seconds_for(device, rows.size(), value);
  return {job.selections() * (job.key_bytes() == 8 ? 1.4 * seconds : seconds)};
}

}  // namespace

Entry split_entry() {
  return {.names = {"split", "split"},
          .takes = selecting(Devices::all),
          .cost = cost,
          .program = program_for,
          .make = make<SplitLauncher, Job>};
}

}  // namespace clsift::core::stats
