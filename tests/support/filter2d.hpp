// Runs filter2d and holds it against the reference.
#pragma once

#include <clsift/filter2d.hpp>

#include "support/call.hpp"

namespace clsift::test {

Report check_filter2d(const Caller& caller, const Array& input, Array& output,
                      const Filter2dOptions& options);
// Into a dense output.
Report check_filter2d(const Caller& caller, const Array& input, const Filter2dOptions& options);

}  // namespace clsift::test
