#include "stats/table.hpp"

#include <algorithm>

namespace clsift::core::stats {
namespace {

// Such as "256-many-along": the row's length rounded up, and how many rows lie which way.
std::string job_class(const Job& job) {
  return concat(ceil_power_of_two(job.input().length), job.input().count() < 64 ? "-few" : "-many",
                job.input().interleaved() ? "-across" : "-along");
}

// The two costs below are rough times on a CPU, in units of one value that is bisected in cache.

// Lanes and cores that get no row wait all the same, and long blocks outgrow the caches.
double bisect_cost(const Device& device, const Job& job) {
  const std::int64_t blocks =
      ceil_div(ceil_div(job.input().count(), shared::CPU_LANES), device.compute_units);
  const auto length = static_cast<double>(job.input().length);
  return static_cast<double>(blocks * shared::CPU_LANES) * length * (1 + length / 220'000);
}

// Each pass has its launches and each row its histograms, and values that lie apart read slowly.
double split_cost(const Device& device, const Job& job) {
  const auto rows = static_cast<double>(job.input().count());
  const double value = job.input().step == 1 ? 1.4 : std::min(2 + rows / 8, 5.0);
  const double row = static_cast<double>(job.input().length) * value + 4000;
  return (rows * row / static_cast<double>(device.compute_units) + 80'000) *
         (job.key_bytes() == 8 ? 1.4 : 1);
}

std::vector<std::string_view> preferred(const Device& device, const Job& job) {
  if (device.vector_cpu) {
    return {bisect_cost(device, job) < split_cost(device, job) ? "bisect" : "split", "split"};
  }

  // A network on 64 keys of 8 bytes needs so many registers that few work-items run at once.
  if (job.input().length * job.key_bytes() > 256) return {"radix", "split"};
  return {"sort", "radix", "split"};
}

}  // namespace

const Table<Job>& table() {
  static const Table<Job> table{
      "stats",
      {{"split", {{"bits", {11, 8}}, {"waves", {8, 1, 2, 4, 6, 16, 32}}}},
       {"sort", {{"group", {128, 64, 256}}}},
       {"radix", {{"held", {32, 16, 64}}, {"group", {64, 32, 128, 256, 512}}}},
       {"bisect", {{"waves", {2, 1, 8}}}}},
      {split_row(), sort_row(), radix_row(), bisect_row()},
      job_class,
      preferred};
  return table;
}

}  // namespace clsift::core::stats
