// Keeps 64-bit integers exact, or warns that they become another number in float64.
#pragma once

#include <string>

#include "io/read.hpp"

namespace clsift::io {

// As read_array, but a table of whole numbers of which one is past 2^53 is read as int64, or else
// as uint64. Any other table gets a warning for the first integer that is rounded.
Array read_array_keeping_integers(const std::string& path, const ReadOptions& options);

// For the operations that compute in the working type: warns of the first such element.
void warn_of_working_type(const Array& input, const std::string& path, const ReadOptions& options);

}  // namespace clsift::io
