// Runs filter2d and filter3d, and holds them against the reference.
#pragma once

#include <clsift/filter2d.hpp>

#include "support/call.hpp"

namespace clsift::test {

template <std::size_t Axes>
Report check_footprint(const Caller& caller, const Array& input, Array& output,
                       const FootprintOptions<Axes>& options);

// Into a dense output.
Report check_filter2d(const Caller& caller, const Array& input, const Filter2dOptions& options);
Report check_filter3d(const Caller& caller, const Array& input, const Filter3dOptions& options);

// The cells that lie from `inner` to `radius` from the middle.
Array ball(int dimensions, std::int64_t radius, std::int64_t inner = 0);

}  // namespace clsift::test
