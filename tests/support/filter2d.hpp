// Runs filter2d and holds it against the reference.
#pragma once

#include <clsift/filter2d.hpp>

#include "support/array.hpp"

namespace clsift::test {

// Checks every output, and the gaps between them.
void check_filter2d_output(const Array& input, const Array& output, const Filter2dOptions& options);

// Into a dense output.
Report check_filter2d(const Context& context, const Array& input, const Filter2dOptions& options);

}  // namespace clsift::test
