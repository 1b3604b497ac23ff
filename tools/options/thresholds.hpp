// The thresholds of detect, in a form that suits the input's type.
#pragma once

#include <clsift/detect.hpp>

#include "io/input.hpp"
#include "options/command_line.hpp"

namespace clsift::options {

// Reads --above-file and --below-file, and gives the thresholds by row. For integer data, text is
// turned into the whole numbers that give the same hits, in the single thresholds of `options`
// too, because float64 would round it. `options` is from detect_options.
RowThresholds<io::Array> read_thresholds(const Arguments& arguments, const io::Signals& input,
                                         const io::ReadOptions& read_options,
                                         DetectOptions& options);

}  // namespace clsift::options
