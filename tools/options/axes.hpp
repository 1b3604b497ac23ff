// Refuses a window on an axis that nobody named, where the shape suggests that another is meant.
#pragma once

#include <clsift/array.hpp>
#include <cstdint>

#include "options/command_line.hpp"

namespace clsift::options {

// As on [1000][3] with a window of 3. Not for a table, which runs down its columns.
void require_plain_axis(const Arguments& arguments, const Layout& input, std::int64_t window);

// The same for the default of --axes, and for an image or a volume whose colours come last.
void require_plain_axes(const Layout& input, const Extents& window);

}  // namespace clsift::options
