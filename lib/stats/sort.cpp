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

std::int64_t group_size_for(const Device& device, const Job& job, const Settings& settings) {
  if (device.vector_cpu) return 1;
  return device.group_size(std::min<std::int64_t>(settings.at("group"), tile_rows(device, job)));
}

// A work-item has so little to do that the choice of an estimator would show.
Program program_for(const Runtime& runtime, const Job& job, const Settings& settings) {
  return {runtime, "stats/sort.cl",
          job.defines(1)
              .set("STATISTIC_KIND", job.statistic.kind)
              .set("RUNS_ONCE", job.quantiles.size() < 2)
              .set("SLOTS", slots_for(job))
              .set("GROUP_SIZE", group_size_for(runtime.device(), job, settings))};
}

class SortLauncher : public Launcher {
 public:
  SortLauncher(const Runtime& runtime, const Job& job, const Settings& settings) : job_(job) {
    const Device& device = runtime.device();
    through_tile_ =
        !device.vector_cpu && job.input().step == 1 && job.input().for_kernel().dims <= 1;
    kernel_ = program_for(runtime, job, settings)
                  .kernel("sort_rows", group_size_for(device, job, settings));
  }

  void enqueue(Chain& chain, const Buffers& buffers, DeviceMem) const override {
    chain.launch(kernel_, ceil_div(job_.input().count(), kernel_.group_size), buffers[kInput],
                 job_.input(), buffers[kOutput], job_.results(), job_.planes(), job_.statistic,
                 std::int32_t{through_tile_});
  }

 private:
  Job job_;
  bool through_tile_;
  Kernel kernel_;
};

Limits limits(const Device& device, const Job& job, const Settings&) {
  return {{"rows", job.input().length, kMaxLength},
          needs("local memory for a row", tile_rows(device, job) > 0)};
}

Cost cost(const Device& device, const Job& job, const Settings&) {
  // A network on 64 keys of 8 bytes needs so many registers that few work-items run at once.
  if (device.vector_cpu || job.input().length * job.key_bytes() > 256) return {};
  return {seconds_for(device, job.input().size(), 0.25)};
}

}  // namespace

Entry sort_entry() {
  return {.names = {"sort", "sort"},
          .takes = {.statistics = kEveryNeed},
          .limits = limits,
          .cost = cost,
          .program = program_for,
          .make = make<SortLauncher, Job>,
          .is_shipped = kNeverShipped};
}

}  // namespace clsift::core::stats
