#include <algorithm>

#include "sort/merge.hpp"
#include "sort/network.hpp"
#include "sort/operation.hpp"

namespace clsift::core::sort {
namespace {

// A GPU's work-item holds the row in registers.
constexpr std::int64_t kLongestOddEvenRow = 32;

template <Network kNetwork>
std::unique_ptr<Launcher> make_network_sort(const Runtime& runtime, const Job& job,
                                            const Settings& settings) {
  // With no rows, their length may be one that no network takes.
  const std::int64_t length = job.keys().count() > 0 ? job.keys().length : 1;
  return std::make_unique<NetworkSort>(runtime, job, length, kNetwork, settings);
}

std::string length_obstacle(const Job& job, std::int64_t longest) {
  if (job.keys().length <= longest) return "";
  return concat("it takes rows of up to ", longest, ", not ", job.keys().length);
}

std::string odd_even_obstacle(const Device&, const Job& job, const Settings&) {
  return length_obstacle(job, kLongestOddEvenRow);
}

std::string bitonic_obstacle(const Device& device, const Job& job, const Settings&) {
  return length_obstacle(job, longest_bitonic_row(device, job));
}

std::string two_runs_obstacle(const Device&, const Job& job, const Settings&) {
  return length_obstacle(job, promised_cpu_row(job));
}

// Such as "keys32-256-along" or "stable64-long-across".
std::string job_class(const Job& job) {
  constexpr std::int64_t kLongestClass = 16384;
  const std::int64_t length = ceil_power_of_two(job.keys().length);
  return concat(job.is_stable() ? "stable" : "keys", job.bytes(KEYS) == 8 ? 64 : 32, "-",
                length <= kLongestClass ? concat(length) : "long",
                job.keys().interleaved() ? "-across" : "-along");
}

std::vector<std::string_view> preferred(const Device& device, const Job& job) {
  const bool is_short = job.keys().length <= longest_bitonic_row(device, job);
  return {is_short && !gains_by_transposing(device, job) ? "bitonic" : "merge"};
}

}  // namespace

const Table<Job>& table() {
  const auto make_bitonic = make_network_sort<Network::bitonic>;
  static const Table<Job> table{
      "sort",
      {{"odd-even", network_parameters()},
       {"bitonic", network_parameters()},
       {"merge", merge_parameters()}},
      {{{"odd-even", "odd-even"},
        Devices::all,
        make_network_sort<Network::odd_even>,
        odd_even_obstacle},
       {{"bitonic", "bitonic"}, Devices::all, make_bitonic, bitonic_obstacle},
       // For a CPU with little local memory.
       {{"bitonic", "merge"}, Devices::cpus, make_merge_sort, two_runs_obstacle},
       {{"merge", "bitonic"}, Devices::all, make_bitonic, {}, is_one_run},
       {{"merge", "merge"}, Devices::all, make_merge_sort}},
      job_class,
      preferred};
  return table;
}

}  // namespace clsift::core::sort
