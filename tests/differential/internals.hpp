// Variants and tunings, from the library's own catalog.
#pragma once

#include <string>

#include "job.hpp"

namespace clsift::test {

// One of the operation's variants, or "auto".
std::string draw_variant(const std::string& operation, Random& random);

// Some parameters of the operation's variants, each at any of its values.
TuningValues draw_tuning(const std::string& operation, Random& random);

// All of them at their least, or at their greatest.
enum class End { least, greatest };
TuningValues extreme_tuning(const std::string& operation, End end);

}  // namespace clsift::test
