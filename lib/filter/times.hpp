// Turns windows in time into ranges, on the host.
#pragma once

#include <clsift/clsift.h>

namespace clsift::core::filter {

// Checks all before it writes anything.
void write_time_ranges(const clsift_array& times, const clsift_array& ranges,
                       const clsift_time_window& window);

}  // namespace clsift::core::filter
