// The filter's table of kernels, and its choice among them.
#pragma once

#include "filter/sliding.hpp"

namespace clsift::core::filter {

Row<SlidingJob> insertion_row();
Row<SlidingJob> network_lanes_row();
Row<SlidingJob> network_tiles_row();
Row<SlidingJob> weights_row();
Row<SlidingJob> scans_row();
Row<SlidingJob> teams_row();
Row<SlidingJob> general_lanes_row();
Row<SlidingJob> sorted_row();
Row<SlidingJob> general_tiles_row();
Row<SlidingJob> local_wavelet_row();
Row<SlidingJob> global_wavelet_row();
Row<SlidingJob> cursors_row();

// For Row::obstacle; empty where there is none.
std::string queries_obstacle(const SlidingJob& job);
// For a kernel that is compiled for one window and one statistic. A network for a wider MAD would
// overflow a GPU's registers, and a CPU's instruction cache.
inline constexpr std::int64_t kWidestMadNetwork = 32;
std::string compiled_obstacle(const SlidingJob& job, std::int64_t widest, std::int64_t widest_mad);
std::string window_obstacle(const SlidingJob& job, std::int64_t widest);
std::string scans_obstacle(const SlidingJob& job);
// For a kernel whose planes share their sorting.
std::string ranks_obstacle(const SlidingJob& job);
std::string general_lanes_obstacle(const SlidingJob& job);
std::string sorted_obstacle(const Device& device, const SlidingJob& job);
std::string general_tiles_obstacle(const Device& device, const SlidingJob& job);

const Table<SlidingJob>& table();

// The kernels of one pass over the input.
struct Pass {
  Choice<SlidingJob> first;
  // Where the first computes complete windows only, the one that does the others again.
  std::optional<Choice<SlidingJob>> for_gaps;
};

struct Kernels {
  std::vector<Pass> passes;
  std::int64_t planes = 1;  // That a pass makes; the last may make fewer.

  [[nodiscard]] Names names() const { return passes.front().first.row->names; }
};

Kernels choose_kernels(const Runtime& runtime, const SlidingJob& job, const std::string& requested,
                       Use use);

}  // namespace clsift::core::filter
