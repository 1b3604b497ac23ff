// The kernels of filter2d, and its choice among them.
#pragma once

#include "filter2d/job.hpp"

namespace clsift::core::filter2d {

using Entry = KernelEntry<Job>;

Entry insertion_entry();
Entry network_entry(const char* kernel, Devices devices);
Entry sieve_entry();
Entry bitsets_entry();

// Quantiles, and single ranks.
inline constexpr unsigned kOneRank = kQuantile | kSingleRank;

// What `general` takes for one output, in nanoseconds of one compute unit.
inline constexpr double kBitsetsNanoseconds = 30;
inline constexpr double kSieveNanoseconds = 8.6;

inline Limit areas_up_to(std::int64_t largest, const Job& job) {
  return {"windows", job.area(), largest, 0, " values"};
}

const Table<Job>& table();

Pass<Job> choose_kernels(const Runtime& runtime, const Job& job, Use use);

}  // namespace clsift::core::filter2d
