// Warnings for results that are right, but unlikely to be what the user meant.
#pragma once

#include <clsift/outliers.hpp>
#include <span>

#include "job.hpp"

namespace clsift::program {

// With -o -, if the signals of `result` lie along another `axis` than the next command will take.
void doubt_next_axis(Job& job, int axis, const Layout& result);
void doubt_next_axes(Job& job, const Layout& result, std::span<const std::int32_t> axes);

// If NaNs have spread over most of `output`, and the user has not said that they may.
void doubt_nans(Job& job, const io::Signals& input, const ConstView& output,
                const FilterOptions& windows = {});

// For rows whose noise level is 0. `scales` is dense.
void doubt_noise(Job& job, const ConstView& scales, Noise noise);

}  // namespace clsift::program
