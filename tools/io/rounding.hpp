// Warns of 64-bit integers that become another number in float64.
#pragma once

#include <string>

#include "io/read.hpp"

namespace clsift::io {

// As read_array, and warns of the first such integer in a table that is read as float64.
Array read_array_noting_rounding(const std::string& path, const ReadOptions& options);

// For the operations that compute in the working type: warns of the first such element of `input`,
// which is dense in any order.
void warn_of_working_type(const Array& input, const std::string& path, const ReadOptions& options);

}  // namespace clsift::io
