// What the variants share that compute complete windows only: `insertion` and `network`. They give
// NaN for each window with a NaN or past a shrinking edge, and mark it in the gaps.
#pragma once

#include "filter/sliding.hpp"

namespace clsift::core::filter {

// The constants of cl_kernels/filter/kept.h, on top of the job's own.
Defines complete_window_defines(const SlidingJob& job);

// For Row::suits_a_call, since such a program is compiled for each window, and `general` once.
bool repays_compiling(const Runtime& runtime, const SlidingJob& job, const Program& program);

}  // namespace clsift::core::filter
