// The real data sets. Mark a case that needs them with `* doctest::skip(!has_real_data())`.
#pragma once

#include <string>

namespace clsift::test {

bool has_real_data();
std::string real_data(const std::string& file);

}  // namespace clsift::test
