// The flags for the times of samples, and for windows in time.
#pragma once

#include <clsift/filter.hpp>
#include <memory>

#include "io/input.hpp"
#include "options/command_line.hpp"

namespace clsift::options {

// Reads --time-file, if given, for signals that `path` holds.
void add_time_file(const Arguments& arguments, const std::string& path,
                   const io::ReadOptions& read_options, io::Signals& signals);

// With --span, sets the ranges of `options`; they live as long as what this returns. Otherwise it
// turns the window round if the newest sample comes first.
[[nodiscard]] io::Memory read_ranges(const Arguments& arguments, const io::Times* times,
                                     const io::ReadOptions& read_options, FilterOptions& options);

}  // namespace clsift::options
