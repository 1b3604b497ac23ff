#include <algorithm>
#include <limits>

#include "stats/variants.hpp"

namespace clsift::core {
namespace {

// As in cl_kernels/stats/bisect.cl.
constexpr std::int64_t kLanes = 16;
constexpr std::int64_t kUnroll = 4;
constexpr std::int64_t kDigitBytes = 2;
constexpr std::int64_t kMaxLength = std::numeric_limits<std::int32_t>::max();
// Keeps the work-items' parts of the workspace out of each other's prefetched lines.
constexpr std::int64_t kItemAlignment = 256;

class BisectLauncher : public StatsLauncher {
 public:
  BisectLauncher(Runtime& runtime, const StatsJob& job, const Settings& settings)
      : job_(job),
        kernel_(
            Program(runtime, "stats/bisect.cl", job.key_defines(kLanes)).kernel("bisect_rows", 1)),
        item_bytes_(
            round_up(round_up(job.input.length, kUnroll) * kLanes * (job.key_bytes() + kDigitBytes),
                     kItemAlignment)),
        items_(std::min(ceil_div(job.input.count(), kLanes),
                        runtime.device().compute_units * settings.at("waves"))) {
    workspace_.add(items_ * item_bytes_);
  }

  void enqueue(Chain& chain, const StatsBuffers& buffers, DeviceMem workspace) const override {
    if (items_ == 0) return;
    const std::int64_t item_rows = round_up(ceil_div(job_.input.count(), items_), kLanes);
    chain.launch(kernel_, items_, buffers.input, job_.input, buffers.output, job_.output,
                 job_.statistic, workspace, item_bytes_, item_rows);
  }

 private:
  StatsJob job_;
  Kernel kernel_;
  std::int64_t item_bytes_;
  std::int64_t items_;
};

std::unique_ptr<StatsLauncher> make(Runtime& runtime, const StatsJob& job,
                                    const Settings& settings) {
  return std::make_unique<BisectLauncher>(runtime, job, settings);
}

std::string obstacle(const Device& device, const StatsJob& job) {
  if (!device.vector_cpu) return "it is written for CPUs";
  if (job.input.length <= kMaxLength) return {};
  return concat("it takes rows of up to ", kMaxLength, ", not ", job.input.length);
}

}  // namespace

StatsVariant stats_bisect_variant() { return {{"bisect", {{"waves", {2, 1, 8}}}}, make, obstacle}; }

}  // namespace clsift::core
