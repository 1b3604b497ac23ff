// Compares whole arrays, element by element in C order.
#pragma once

#include <clsift/statistic.hpp>
#include <string>

#include "support/array.hpp"

namespace clsift::test {

// The two zeros count as equal, and so do all NaNs. `source` says where `expected` comes from.
void check_equal(const Array& actual, const Array& expected, const std::string& source);

// Any other statistic has the same bits on every variant of one device.
bool is_mean(const Statistic& statistic);

}  // namespace clsift::test
