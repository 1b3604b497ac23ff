// The flags for the times of samples, and for windows in time.
#pragma once

#include <clsift/filter.hpp>
#include <memory>

#include "io/input.hpp"
#include "options/command_line.hpp"

namespace clsift::options {

// Reads --time-file, if given, for signals that `path` holds.
void add_time_file(const Arguments& arguments, const std::string& path, io::Signals& signals);

// With --span, sets the ranges of `options`. They live as long as what this returns.
[[nodiscard]] io::Memory read_ranges(const Arguments& arguments, const io::Times* times,
                                     FilterOptions& options);

}  // namespace clsift::options
