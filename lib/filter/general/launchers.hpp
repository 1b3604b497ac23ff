// The shapes in which `general` runs.
#pragma once

#include <memory>

#include "filter/sliding.hpp"

namespace clsift::core::general {

// For CPUs, and for any device that cannot run the other.
std::unique_ptr<FilterLauncher> make_cursors(Runtime& runtime, const SlidingJob& job,
                                             const Settings& settings);

// For CPUs: faster than the cursors, but a second program. Null unless the job is a quantile of
// complete, narrow windows.
std::unique_ptr<FilterLauncher> make_lanes(Runtime& runtime, const SlidingJob& job);

// For GPUs: in local memory where the window fits a tile, else in global memory. Null if the
// device's work-groups or its local memory are too small.
std::unique_ptr<FilterLauncher> make_wavelet(Runtime& runtime, const SlidingJob& job,
                                             const Settings& settings);

}  // namespace clsift::core::general
