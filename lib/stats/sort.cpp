#include <algorithm>

#include "stats/table.hpp"

namespace clsift::core::stats {
namespace {

constexpr std::int64_t kMaxLength = 64;
constexpr std::int64_t kMinSlots = 8;

std::int64_t slots_for(const Job& job) {
  return ceil_power_of_two(std::max(job.input().length, kMinSlots));
}

// How many rows a tile in local memory can hold.
std::int64_t tile_rows(const Device& device, const Job& job) {
  return device.free_local_memory() / ((slots_for(job) + 1) * job.key_bytes());
}

class SortLauncher : public Launcher {
 public:
  SortLauncher(const Runtime& runtime, const Job& job, const Settings& settings) : job_(job) {
    const Device& device = runtime.device();
    const std::int64_t group_size = device.vector_cpu
                                        ? 1
                                        : device.group_size(std::min<std::int64_t>(
                                              settings.at("group"), tile_rows(device, job)));
    through_tile_ =
        !device.vector_cpu && job.input().step == 1 && job.input().for_kernel().dims <= 1;
    kernel_ = Program(runtime, "stats/sort.cl",
                      job.defines(1).set("SLOTS", slots_for(job)).set("GROUP_SIZE", group_size))
                  .kernel("sort_rows", group_size);
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem) const override {
    chain.launch(kernel_, ceil_div(job_.input().count(), kernel_.group_size), buffers[kInput],
                 job_.input(), buffers[kOutput], job_.output(), buffers[kCenters], job_.statistic,
                 std::int32_t{through_tile_});
  }

 private:
  Job job_;
  bool through_tile_;
  Kernel kernel_;
};

std::string obstacle(const Device& device, const Job& job, const Settings&) {
  if (job.input().length > kMaxLength) {
    return concat("it takes rows of up to ", kMaxLength, ", not ", job.input().length);
  }
  return tile_rows(device, job) > 0 ? "" : "the device's local memory cannot hold a row";
}

}  // namespace

Row<Job> sort_row() { return {{"sort", "sort"}, Devices::all, make<SortLauncher, Job>, obstacle}; }

}  // namespace clsift::core::stats
