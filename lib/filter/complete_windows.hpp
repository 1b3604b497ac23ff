// What the variants share that compute complete windows only: `insertion` and `network`. They give
// NaN for each window with a NaN or past a shrinking edge, and mark it in the gaps.
#pragma once

#include "filter/sliding.hpp"

namespace clsift::core::filter {

// The constants of cl_kernels/filter/kept.h, on top of the job's own.
Defines complete_window_defines(const SlidingJob& job);

}  // namespace clsift::core::filter
