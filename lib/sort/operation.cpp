#include "sort/operation.hpp"

#include <algorithm>

#include "sort/merge.hpp"
#include "sort/network.hpp"

namespace clsift::core {
namespace {

// A GPU's work-item holds the row in registers.
constexpr std::int64_t kLongestOddEvenRow = 32;

template <SortNetwork kNetwork>
std::unique_ptr<Launcher<SortMemory>> make_network_sort(Runtime& runtime, const SortJob& job,
                                                        const Settings& settings) {
  return std::make_unique<NetworkSort>(runtime, job, job.keys.length, kNetwork, settings);
}

std::string length_obstacle(const SortJob& job, std::int64_t longest) {
  if (job.keys.length <= longest) return "";
  return concat("it takes rows of up to ", longest, ", not ", job.keys.length);
}

std::string odd_even_obstacle(const Device& /*device*/, const SortJob& job) {
  return length_obstacle(job, kLongestOddEvenRow);
}

std::string bitonic_obstacle(const Device& device, const SortJob& job) {
  return length_obstacle(job, longest_bitonic_row(device, job));
}

// Such as "keys32-256-along" or "stable64-long-across".
std::string job_class(const SortJob& job) {
  constexpr std::int64_t kLongestClass = 16384;
  const std::int64_t length = ceil_power_of_two(job.keys.length);
  return concat(job.is_stable() ? "stable" : "keys", bytes_of(job.keys.dtype) == 8 ? 64 : 32, "-",
                length <= kLongestClass ? concat(length) : "long",
                job.keys.interleaved() ? "-across" : "-along");
}

std::vector<std::string_view> preferred(const Device& device, const SortJob& job) {
  if (gains_by_transposing(device, job)) return {"merge"};
  return {"bitonic", "merge"};
}

}  // namespace

const Operation<SortJob, SortMemory>& sort_operation() {
  static const Operation<SortJob, SortMemory> operation{
      "sort",
      {{{"odd-even", network_parameters()},
        make_network_sort<SortNetwork::odd_even>,
        odd_even_obstacle},
       {{"bitonic", network_parameters()},
        make_network_sort<SortNetwork::bitonic>,
        bitonic_obstacle},
       {{"merge", merge_parameters()}, make_merge_sort}},
      job_class,
      preferred};
  return operation;
}

}  // namespace clsift::core
