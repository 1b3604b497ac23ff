#include "stats/variants.hpp"

namespace clsift::core {
namespace {

// Such as "256-many-along": the row's length rounded up, and how many rows lie which way.
std::string job_class(const StatsJob& job) {
  return concat(ceil_power_of_two(job.input.length), job.input.count() < 64 ? "-few" : "-many",
                job.input.interleaved() ? "-across" : "-along");
}

std::vector<std::string_view> preferred_on_cpu(const Device& device, const Rows& rows) {
  // A split row pays for its histograms, and for a cache line a value if its values lie apart.
  // Bisecting pays for lanes and cores that get no row, and for blocks that outgrow the caches.
  const std::int64_t longest_bisected = rows.interleaved() ? 1 << 18 : 1 << 14;
  const bool fills_lanes = rows.count() >= 4 * device.compute_units;
  if (rows.length <= (fills_lanes ? longest_bisected : 2048)) return {"bisect", "split"};
  return {"split"};
}

std::vector<std::string_view> preferred(const Device& device, const StatsJob& job) {
  if (device.vector_cpu) return preferred_on_cpu(device, job.input);
  if (job.input.interleaved() && job.input.length > 4096 && job.input.size() > 1 << 22) {
    return {"split"};
  }
  return {"sort", "radix", "split"};
}

}  // namespace

const Operation<StatsJob, StatsBuffers>& stats_operation() {
  static const Operation<StatsJob, StatsBuffers> operation{
      "stats",
      {stats_split_variant(), stats_sort_variant(), stats_radix_variant(), stats_bisect_variant()},
      job_class,
      preferred};
  return operation;
}

}  // namespace clsift::core
