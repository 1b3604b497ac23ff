// What the variants share that compute complete windows only: `insertion` and `network`.
#pragma once

#include <memory>

#include "filter/sliding.hpp"

namespace clsift::core {

// The constants of cl_kernels/filter/kept.h, on top of the job's own.
Defines complete_window_defines(const SlidingJob& job);

// `complete` gives NaN for each window with a NaN or past a shrinking edge, and marks it in the
// gaps. If the job has a result for such windows, `general` then does the marked blocks again.
std::unique_ptr<FilterLauncher> with_gaps_mended(Runtime& runtime, const SlidingJob& job,
                                                 std::unique_ptr<FilterLauncher> complete);

KeptRanks complete_ranks(const SlidingJob& job);

}  // namespace clsift::core
