// All that the differential run needs from behind the public API.
#pragma once

#include <clsift/plan.hpp>
#include <string>
#include <vector>

#include "block.hpp"

namespace clsift::test {

// A launch may write no other bytes of its workspace.
std::vector<ByteRange> workspace_parts(const Plan& plan);

// One of the operation's variants, or "auto".
std::string draw_variant(const std::string& operation, Random& random);

// Some parameters of the operation's variants, each at any of its values.
TuningValues draw_tuning(const std::string& operation, Random& random);

}  // namespace clsift::test
