// The kernels of filter2d, and its choice among them.
#pragma once

#include "filter2d/job.hpp"

namespace clsift::core::filter2d {

using Entry = KernelEntry<Job>;

Entry insertion_entry();
Entry network_entry(const char* kernel, Devices devices);
Entry sieve_entry();
Entry bitsets_entry();
Entry walk_entry();
Entry histograms_entry();

// The built-in device has the networks for their medians.
const std::vector<network::Footprint>& shipped_footprints();

// Quantiles, and single ranks.
inline constexpr unsigned kOneRank = kQuantile | kSingleRank;

// What `general` takes for one output, in nanoseconds of one compute unit.
inline constexpr double kBitsetsNanoseconds = 30;
inline constexpr double kSieveNanoseconds = 8.6;

// For cl_kernels/common/radix_sort.h.
inline constexpr std::int64_t kSortScratchASample = 2 * sizeof(cl_ulong);

inline Limit areas_up_to(std::int64_t largest, const Job& job) {
  return {"windows", job.cells(), largest, 0, " values"};
}

const Table<Job>& table();

Pass<Job> choose_kernels(const Runtime& runtime, const Job& job, Use use);

}  // namespace clsift::core::filter2d
