// Launches the kernels that are built on cl_kernels/filter/lanes.
#pragma once

#include "filter/sliding.hpp"

namespace clsift::core::filter {

// With 0 for `tuned`, those of the native vector.
std::int64_t lanes_for(const Device& device, const SlidingJob& job, std::int64_t tuned = 0);

// Adds the constants of cl_kernels/filter/lanes/kernel.h.
Defines with_tile(Defines defines, const SlidingJob& job, std::int64_t lanes);

// Cuts each signal into segments of equal length, of at most `longest` outputs.
shared::Bundling segments_of(const SlidingJob& job, std::int64_t longest);

// For a kernel that takes segments of whole families through a tile, with room for so many planes.
shared::Bundling tiled_bundling(const Device& device, const SlidingJob& job, std::int64_t family,
                                std::int64_t lanes, std::int64_t planes = 1);

std::unique_ptr<Launcher> launcher_in_lanes(const SlidingJob& job, const Kernel& kernel,
                                            const shared::Bundling& bundling, std::int64_t lanes);

}  // namespace clsift::core::filter
