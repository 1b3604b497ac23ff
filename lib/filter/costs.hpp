// What the filter's kernels cost. The figures are those of docs/design-filter.md, in nanoseconds of
// one compute unit for one output.
#pragma once

#include "filter/table.hpp"

namespace clsift::core::filter {

using CostOf = Entry::ForJob<Cost>;

// For a kernel that takes every job, and so is the one that calls start on.
CostOf fallback_cost(double on_cpus, double on_gpus);
// For one that takes some statistics, with one program for all windows. A large job compiles it.
CostOf specialist_cost(double nanoseconds);
// The same, for one that leaves the minimum, the maximum and the plain mean to the scans. A
// sum has a cost of its own.
CostOf ranks_cost(double nanoseconds);
Cost network_cost(const Device& device, const SlidingJob& job, const Settings& settings);
Cost weights_cost(const Device& device, const SlidingJob& job, const Settings& settings);
Cost apart_cost(const Device& device, const SlidingJob& job, const Settings& settings);
Cost direct_cost(const Device& device, const SlidingJob& job, const Settings& settings);

// Cutting::effort, which for a sum over each window grows with that.
double effort_of(const SlidingJob& job);
// The same for signals of under two windows.
double effort_of_short_signals(const SlidingJob& job);

}  // namespace clsift::core::filter
