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

Demands demands_of(const SlidingJob& job);

inline Limit windows_up_to(std::int64_t widest, const SlidingJob& job) {
  return {"windows", job.window, widest};
}

const Table<SlidingJob>& table();

struct Kernels {
  std::vector<Pass<SlidingJob>> passes;
  std::int64_t planes = 1;  // That a pass makes; the last may make fewer.

  [[nodiscard]] Names names() const { return passes.front().first.names(); }
  [[nodiscard]] Forecast forecast(const Runtime& runtime, const SlidingJob& job) const;
};

Kernels choose_kernels(const Runtime& runtime, const SlidingJob& job, const std::string& requested,
                       Use use);

}  // namespace clsift::core::filter
