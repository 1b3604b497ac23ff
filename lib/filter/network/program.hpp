// What the kernels that run a comparator network share.
#pragma once

#include <string>

#include "filter/table.hpp"

namespace clsift::core::filter {

// How many windows share a core, and how many of them the last network finishes at once.
struct NetworkShape {
  std::int64_t family;
  std::int64_t leaf;
  bool loops_core_sort;
  bool halves_first;  // See cl_kernels/filter/network/tree.h.
};

inline constexpr std::int64_t kLargestFamily = 128;

// A network keeps every rank for a MAD, so one for a wider window would overflow a GPU's registers,
// and a CPU's instruction cache.
inline Limit network_windows(std::int64_t widest, const SlidingJob& job) {
  constexpr std::int64_t kWidestMad = 32;
  if (job.need() == kMad) return {"the MAD of windows", job.window, kWidestMad};
  return windows_up_to(widest, job);
}

// The family that suits a window, where registers are no limit.
std::int64_t natural_family(std::int64_t window, std::int64_t largest = kLargestFamily);

NetworkShape network_shape(const Device& device, const SlidingJob& job, const Settings& settings);

// `defines` starts from complete_window_defines.
Program network_program(const Runtime& runtime, const std::string& file, const SlidingJob& job,
                        NetworkShape shape, Defines defines);

}  // namespace clsift::core::filter
