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

class RadixLauncher : public Launcher {
 public:
  RadixLauncher(const Runtime& runtime, const Job& job, const Settings& settings) : job_(job) {
    const std::int64_t largest = largest_group(runtime.device(), job);
    const std::int64_t slots = ceil_power_of_two(job.input().length);
    const std::int64_t held = std::max<std::int64_t>(settings.at("held"), slots / largest);
    const std::int64_t team_size =
        std::max(slots / held, std::min<std::int64_t>(shared::LEAST_TEAM, largest));
    const std::int64_t group_size =
        std::clamp<std::int64_t>(settings.at("group"), team_size, largest);
    teams_ = group_size / team_size;
    const Defines defines = job.defines(1).set("HELD", held).set("GROUP_SIZE", group_size);
    kernel_ = Program(runtime, "stats/radix.cl", defines).kernel("select_in_registers", group_size);
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem) const override {
    chain.launch(kernel_, ceil_div(job_.input().count(), teams_), buffers[kInput], job_.input(),
                 buffers[kOutput], job_.output(), buffers[kCenters], job_.statistic,
                 log2_of(teams_), std::int32_t{job_.input().interleaved()});
  }

 private:
  Job job_;
  std::int64_t teams_;  // In a work-group.
  Kernel kernel_;
};

std::string obstacle(const Device& device, const Job& job, const Settings&) {
  const std::int64_t longest = largest_group(device, job) * kMaxHeld;
  if (longest > 0 && job.input().length <= longest) return {};
  return concat("on this device it takes rows of up to ", longest, ", not ", job.input().length);
}

}  // namespace

Row<Job> radix_row() {
  return {{"radix", "radix"}, Devices::gpus, make<RadixLauncher, Job>, obstacle};
}

}  // namespace clsift::core::stats
