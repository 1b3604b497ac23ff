// Launches cl_kernels/stats/partition.cl, in which each work-item of a CPU has some rows, and a
// part of the workspace, to itself.
#include <algorithm>

#include "stats/table.hpp"

namespace clsift::core::stats {
namespace {

// Keeps the work-items' parts of the workspace out of each other's prefetched lines.
constexpr std::int64_t kItemAlignment = 256;

std::int64_t item_bytes(const Job& job) {
  return 2 * round_up((job.input().length + shared::CPU_LANES) * job.key_bytes(), kItemAlignment);
}

std::int64_t items_for(const Device& device, const Job& job, const Settings& settings) {
  return std::min(job.input().count(), device.compute_units * settings.at("waves"));
}

Limits limits(const Device&, const Job& job, const Settings&) {
  return {{"rows", job.input().length, INT32_MAX}};
}

// Values that lie apart are read one by one, and cores that get no row wait all the same.
Cost cost(const Device& device, const Job& job, const Settings& settings) {
  const Rows rows = job.input();
  const auto length = static_cast<double>(rows.length);
  const double value = (rows.step == 1 ? 1.5 : 3) * (job.key_bytes() == 8 ? 1.3 : 1);
  const double row = job.selections() * (200 + length * value * (1 + length / 2e6));
  return {.seconds = seconds_for(device, round_up(rows.count(), device.compute_units), row),
          .workspace = items_for(device, job, settings) * item_bytes(job)};
}

Program program_for(const Runtime& runtime, const Job& job, const Settings&) {
  return {runtime, "stats/partition.cl", job.defines(shared::CPU_LANES)};
}

std::unique_ptr<Launcher> make_partition(const Runtime& runtime, const Job& job,
                                         const Settings& settings) {
  const std::int64_t items = items_for(runtime.device(), job, settings), bytes = item_bytes(job);
  if (items == 0) return nothing_to_do();
  const Kernel kernel = program_for(runtime, job, settings).kernel("partition_rows", 1);
  const std::int64_t item_rows = ceil_div(job.input().count(), items);
  return launcher_of(
      Workspace(items * bytes), [=](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
        chain.launch(kernel, items, buffers[kInput], job.input(), buffers[kOutput], job.results(),
                     job.planes(), job.statistic, workspace, bytes, item_rows);
      });
}

}  // namespace

Entry partition_entry() {
  return {.names = {"partition", "partition"},
          .takes = selecting(Devices::cpus),
          .limits = limits,
          .cost = cost,
          .program = program_for,
          .make = make_partition};
}

}  // namespace clsift::core::stats
