// The outputs of filter2d.
#pragma once

#include <clsift/filter2d.hpp>
#include <string>

#include "reference/statistic.hpp"

namespace clsift::reference {

// Output `index`, in C order, straight from its definition.
Expected filter2d_output(const ConstView& input, std::int64_t index,
                         const Filter2dOptions& options);

// The first wrong value in `output`, in words; empty if every one is right.
std::string filter2d_fault(const ConstView& input, const ConstView& output,
                           const Filter2dOptions& options);

}  // namespace clsift::reference
