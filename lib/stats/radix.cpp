#include <algorithm>

#include "stats/table.hpp"

namespace clsift::core::stats {
namespace {

constexpr std::int64_t kMaxHeld = 64;  // Keys in one work-item's registers.
// What a work-group's keys may take of a compute unit's registers.
constexpr std::int64_t kMaxRowBytes = 128 << 10;

std::int64_t largest_group(const Device& device, const Job& job) {
  std::int64_t size = device.group_size(kMaxRowBytes / job.key_bytes() / kMaxHeld);
  while (size > 0 && sizes_of(job, size).radix_scratch > device.free_local_memory()) size /= 2;
  return size;
}

struct Shape {
  std::int64_t held;
  std::int64_t group_size;
  std::int64_t teams;  // In a work-group.
};

Shape shape_for(const Device& device, const Job& job, const Settings& settings) {
  const std::int64_t largest = largest_group(device, job);
  const std::int64_t slots = ceil_power_of_two(job.input().length);
  const std::int64_t held = std::max<std::int64_t>(settings.at("held"), slots / largest);
  const std::int64_t team_size =
      std::max(slots / held, std::min<std::int64_t>(shared::LEAST_TEAM, largest));
  const std::int64_t group_size =
      std::clamp<std::int64_t>(settings.at("group"), team_size, largest);
  return {held, group_size, group_size / team_size};
}

Program program_for(const Runtime& runtime, const Job& job, const Settings& settings) {
  const Shape shape = shape_for(runtime.device(), job, settings);
  Defines defines = job.defines(1).set("HELD", shape.held).set("GROUP_SIZE", shape.group_size);
  defines.set("RUNS_ONCE", job.quantiles.size() < 2);
  // A known kind saves registers. But a sum that is sure to run takes up to twice as many.
  if (estimator_of(job.statistic).times_asked(kMeanOfRanks) == 0)
    defines.set("STATISTIC_KIND", job.statistic.kind);
  return {runtime, "stats/radix.cl", defines};
}

class RadixLauncher : public Launcher {
 public:
  RadixLauncher(const Runtime& runtime, const Job& job, const Settings& settings)
      : job_(job),
        shape_(shape_for(runtime.device(), job, settings)),
        kernel_(
            program_for(runtime, job, settings).kernel("select_in_registers", shape_.group_size)) {}

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem) const override {
    chain.launch(kernel_, ceil_div(job_.input().count(), shape_.teams), buffers[kInput],
                 job_.input(), buffers[kOutput], job_.results(), job_.planes(), job_.statistic,
                 log2_of(shape_.teams), std::int32_t{job_.input().interleaved()});
  }

 private:
  Job job_;
  Shape shape_;
  Kernel kernel_;
};

Limits limits(const Device& device, const Job& job, const Settings&) {
  const std::int64_t group_size = largest_group(device, job);
  return {needs("more local memory", group_size > 0),
          {"rows", job.input().length, group_size * kMaxHeld}};
}

Cost cost(const Device& device, const Job& job, const Settings&) {
  return {seconds_for(device, job.input().size(), 0.3 * job.selections())};
}

}  // namespace

Entry radix_entry() {
  return {.names = {"radix", "radix"},
          .takes = selecting(Devices::gpus),
          .limits = limits,
          .cost = cost,
          .program = program_for,
          .make = make<RadixLauncher, Job>};
}

}  // namespace clsift::core::stats
