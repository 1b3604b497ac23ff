// Launches bisect.cl and partition.cl of cl_kernels/stats, in which each work-item of a CPU has
// some rows, and a part of the workspace, to itself.
#include <algorithm>
#include <limits>

#include "stats/table.hpp"

namespace clsift::core::stats {
namespace {

constexpr std::int64_t kMaxLength = std::numeric_limits<std::int32_t>::max();
// Keeps the work-items' parts of the workspace out of each other's prefetched lines.
constexpr std::int64_t kItemAlignment = 256;

struct Method {
  const char* name;
  const char* file;
  const char* kernel;
  std::int64_t rows_at_once;
  std::int64_t (*item_bytes)(const Job&);
  double (*row_nanoseconds)(const Job&);
};

std::int64_t bisect_bytes(const Job& job) {
  const std::int64_t values = round_up(job.input().length, shared::UNROLL) * shared::CPU_LANES;
  return round_up(values * (job.key_bytes() + std::int64_t{sizeof(cl_short)}), kItemAlignment);
}

// Long rows outgrow the caches.
double bisect_nanoseconds(const Job& job) {
  const auto length = static_cast<double>(job.input().length);
  return 1.75 * length * (1 + length / 220'000);
}

std::int64_t partition_bytes(const Job& job) {
  return 2 * round_up((job.input().length + shared::CPU_LANES) * job.key_bytes(), kItemAlignment);
}

// Values that lie apart are read one by one.
double partition_nanoseconds(const Job& job) {
  const auto length = static_cast<double>(job.input().length);
  const double value = (job.input().step == 1 ? 2.2 : 4) * (job.key_bytes() == 8 ? 1.3 : 1);
  return 300 + length * value * (1 + length / 2e6);
}

Entry entry_of(const Method& method) {
  const auto items = [=](const Device& device, const Job& job, const Settings& settings) {
    return std::min(ceil_div(job.input().count(), method.rows_at_once),
                    device.compute_units * settings.at("waves"));
  };
  const auto program = [=](const Runtime& runtime, const Job& job, const Settings&) {
    return Program(runtime, method.file, job.defines(shared::CPU_LANES));
  };
  // Lanes and cores that get no row wait all the same.
  const auto cost = [=](const Device& device, const Job& job, const Settings& settings) {
    const std::int64_t rows =
        round_up(job.input().count(), method.rows_at_once * device.compute_units);
    return Cost{
        .seconds = seconds_for(device, rows, job.selections() * method.row_nanoseconds(job)),
        .workspace = items(device, job, settings) * method.item_bytes(job)};
  };
  const auto make = [=](const Runtime& runtime, const Job& job, const Settings& settings) {
    const Kernel kernel = program(runtime, job, settings).kernel(method.kernel, 1);
    const std::int64_t count = items(runtime.device(), job, settings),
                       bytes = method.item_bytes(job);
    if (count == 0) return nothing_to_do();
    const std::int64_t item_rows =
        round_up(ceil_div(job.input().count(), count), method.rows_at_once);
    return launcher_of(
        Workspace(count * bytes), [=](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
          chain.launch(kernel, count, buffers[kInput], job.input(), buffers[kOutput], job.results(),
                       job.planes(), job.statistic, workspace, bytes, item_rows);
        });
  };
  return {.names = {method.name, method.name},
          .takes = selecting(Devices::cpus),
          .limits =
              [](const Device&, const Job& job, const Settings&) {
                return Limits{{"rows", job.input().length, kMaxLength}};
              },
          .cost = cost,
          .program = program,
          .make = make};
}

}  // namespace

Entry bisect_entry() {
  return entry_of({"bisect", "stats/bisect.cl", "bisect_rows", shared::CPU_LANES, bisect_bytes,
                   bisect_nanoseconds});
}

Entry partition_entry() {
  return entry_of({"partition", "stats/partition.cl", "partition_rows", 1, partition_bytes,
                   partition_nanoseconds});
}

}  // namespace clsift::core::stats
