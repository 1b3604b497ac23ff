// The filter's table of kernels, and its choice among them.
#pragma once

#include "filter/sliding.hpp"

namespace clsift::core::filter {

using Entry = KernelEntry<SlidingJob>;

Entry insertion_entry();
Entry network_lanes_entry();
Entry network_tiles_entry();
Entry weights_entry();
Entry scans_entry();
Entry teams_entry();
Entry general_lanes_entry();
Entry sorted_entry();
Entry general_tiles_entry();
Entry local_wavelet_entry();
Entry global_wavelet_entry();
Entry cursors_entry();
Entry apart_entry();
Entry direct_entry();

Demands demands_of(const SlidingJob& job);

inline Limit windows_up_to(std::int64_t widest, const SlidingJob& job) {
  return {"windows", job.window, widest};
}

inline Limit fillers_for_gaps(const SlidingJob& job) {
  return needs("one of the methods linear to midpoint, where windows have gaps",
               job.suits_fillers());
}

const Table<SlidingJob>& table();

struct Kernels {
  std::vector<Pass<SlidingJob>> passes;
  std::int64_t planes = 1;  // That a pass makes; the last may make fewer.
  // For a kernel that starts from each window's MAD and median: the pass that finds the MADs, and
  // one for the medians unless that has them too.
  std::vector<Pass<SlidingJob>> for_spreads{};

  [[nodiscard]] Names names() const { return passes.front().first.names(); }
  [[nodiscard]] Forecast forecast(const Runtime& runtime, const SlidingJob& job) const;
};

// The job of one of those passes. Its output is dense, and has the medians in a second plane.
SlidingJob spreads_job(const SlidingJob& job, std::size_t pass);

Kernels choose_kernels(const Runtime& runtime, const SlidingJob& job, const std::string& requested,
                       Use use);

}  // namespace clsift::core::filter
