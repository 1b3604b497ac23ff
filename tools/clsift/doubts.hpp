// Warnings for results that are right, but unlikely to be what the user meant.
#pragma once

#include <clsift/filter2d.hpp>

#include "job.hpp"

namespace clsift::program {

// With -o -, if the signals of `result` lie along another `axis` than the next command will take.
void doubt_next_axis(Job& job, int axis, const Layout& result);
void doubt_next_axes(Job& job, const Layout& result, const Filter2dOptions& options);

// Whether NaNs would spread without the user having said so.
bool may_spread_nans(const Job& job, const io::Signals& input);

// If they have, over most of `output`, which is dense.
void doubt_nans(Job& job, const io::Signals& input, const ConstView& output);

// The same for the baseline of each row, of which `counts` of `length` values are left.
void doubt_baselines(Job& job, const io::Signals& input, const ConstView& counts,
                     std::int64_t length);

// For rows whose noise level is 0, or far under that of their differences. Both are dense.
void doubt_noise(Job& job, const ConstView& scales, const std::optional<View>& difference_scales);

}  // namespace clsift::program
