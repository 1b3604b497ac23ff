#include <algorithm>
#include <limits>

#include "stats/table.hpp"

namespace clsift::core::stats {
namespace {

constexpr std::int64_t kDigitBytes = sizeof(cl_short);
constexpr std::int64_t kMaxLength = std::numeric_limits<std::int32_t>::max();
// Keeps the work-items' parts of the workspace out of each other's prefetched lines.
constexpr std::int64_t kItemAlignment = 256;

std::int64_t item_bytes(const Job& job) {
  const std::int64_t values = round_up(job.input().length, shared::UNROLL) * shared::CPU_LANES;
  return round_up(values * (job.key_bytes() + kDigitBytes), kItemAlignment);
}

std::int64_t items(const Device& device, const Job& job, const Settings& settings) {
  return std::min(ceil_div(job.input().count(), shared::CPU_LANES),
                  device.compute_units * settings.at("waves"));
}

Program program_for(const Runtime& runtime, const Job& job, const Settings&) {
  return {runtime, "stats/bisect.cl", job.defines(shared::CPU_LANES)};
}

class BisectLauncher : public Launcher {
 public:
  BisectLauncher(const Runtime& runtime, const Job& job, const Settings& settings)
      : job_(job),
        kernel_(program_for(runtime, job, settings).kernel("bisect_rows", 1)),
        item_bytes_(item_bytes(job)),
        items_(items(runtime.device(), job, settings)) {
    workspace_.add(items_ * item_bytes_);
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem workspace) const override {
    if (items_ == 0) return;
    const std::int64_t item_rows =
        round_up(ceil_div(job_.input().count(), items_), shared::CPU_LANES);
    chain.launch(kernel_, items_, buffers[kInput], job_.input(), buffers[kOutput], job_.results(),
                 job_.planes(), job_.statistic, workspace, item_bytes_, item_rows);
  }

 private:
  Job job_;
  Kernel kernel_;
  std::int64_t item_bytes_;
  std::int64_t items_;
};

Limits limits(const Device&, const Job& job, const Settings&) {
  return {{"rows", job.input().length, kMaxLength}};
}

// Lanes and cores that get no row wait all the same, and long rows outgrow the caches.
Cost cost(const Device& device, const Job& job, const Settings& settings) {
  const std::int64_t rows = round_up(job.input().count(), shared::CPU_LANES * device.compute_units);
  const double value = 1.75 * (1 + static_cast<double>(job.input().length) / 220'000);
  return {.seconds = seconds_for(device, rows * job.input().length, value),
          .workspace = items(device, job, settings) * item_bytes(job)};
}

}  // namespace

Entry bisect_entry() {
  return {.names = {"bisect", "bisect"},
          .takes = {Devices::cpus, kEveryNeed},
          .limits = limits,
          .cost = cost,
          .program = program_for,
          .make = make<BisectLauncher, Job>};
}

}  // namespace clsift::core::stats
