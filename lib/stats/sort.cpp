#include <algorithm>

#include "stats/variants.hpp"

namespace clsift::core {
namespace {

constexpr std::int64_t kMaxLength = 64;
constexpr std::int64_t kMinSlots = 8;

std::int64_t slots_for(const StatsJob& job) {
  return ceil_power_of_two(std::max(job.input.length, kMinSlots));
}

// How many rows a tile in local memory can hold.
std::int64_t tile_rows(const Device& device, const StatsJob& job) {
  return device.local_memory / ((slots_for(job) + 1) * job.key_bytes());
}

class SortLauncher : public StatsLauncher {
 public:
  SortLauncher(Runtime& runtime, const StatsJob& job, const Settings& settings) : job_(job) {
    const Device& device = runtime.device();
    const std::int64_t group_size = device.vector_cpu
                                        ? 1
                                        : device.group_size(std::min<std::int64_t>(
                                              settings.at("group"), tile_rows(device, job)));
    through_tile_ = !device.vector_cpu && job.input.step == 1 && job.input.for_kernel().dims <= 1;
    kernel_ = Program(runtime, "stats/sort.cl",
                      job.key_defines(1).set("SLOTS", slots_for(job)).set("GROUP_SIZE", group_size))
                  .kernel("sort_rows", group_size);
  }

  void enqueue(Chain& chain, const StatsBuffers& buffers, DeviceMem) const override {
    chain.launch(kernel_, ceil_div(job_.input.count(), kernel_.group_size), buffers.input,
                 job_.input, buffers.output, job_.output, job_.statistic,
                 std::int32_t{through_tile_});
  }

 private:
  StatsJob job_;
  bool through_tile_;
  Kernel kernel_;
};

std::unique_ptr<StatsLauncher> make(Runtime& runtime, const StatsJob& job,
                                    const Settings& settings) {
  return std::make_unique<SortLauncher>(runtime, job, settings);
}

std::string obstacle(const Device& device, const StatsJob& job) {
  if (job.input.length > kMaxLength) {
    return concat("it takes rows of up to ", kMaxLength, ", not ", job.input.length);
  }
  return tile_rows(device, job) > 0 ? "" : "the device's local memory cannot hold a row";
}

}  // namespace

StatsVariant stats_sort_variant() {
  return {{"sort", {{"group", {128, 64, 256}}}}, make, obstacle};
}

}  // namespace clsift::core
