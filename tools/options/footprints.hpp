// The window of filter2d and filter3d.
#pragma once

#include <clsift/filter2d.hpp>

#include "io/array.hpp"
#include "options/command_line.hpp"

namespace clsift::options {

// With the memory of their footprint.
template <std::size_t Axes>
struct OwnFootprintOptions : FootprintOptions<Axes> {
  io::Memory cells{};
};

// From --window or --footprint, --before and --axes.
template <std::size_t Axes>
OwnFootprintOptions<Axes> read_window(const Arguments& arguments);

// Refuses axes that nobody named, if the shape suggests others. A footprint of one axis runs down
// a table's columns.
template <std::size_t Axes>
void settle_axes(const Arguments& arguments, const Layout& input, bool is_table,
                 FootprintOptions<Axes>& options);

}  // namespace clsift::options
