// The words in which a call is described.
#pragma once

#include <clsift/array.hpp>
#include <clsift/statistic.hpp>
#include <iomanip>
#include <limits>
#include <sstream>
#include <string>
#include <vector>

namespace clsift::test {

// Numbers keep all their digits.
template <class... Parts>
std::string text_of(const Parts&... parts) {
  std::ostringstream text;
  text << std::setprecision(std::numeric_limits<double>::max_digits10);
  (text << ... << parts);
  return text.str();
}

// Such as "float32 [3 40] strides [1 -3]".
std::string describe(const Layout& layout);

// Those of a whole row.
std::string describe_axes(int axis, const std::vector<int>& axes);

std::string describe(const Statistic& statistic);

}  // namespace clsift::test
