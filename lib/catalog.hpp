// The internal interface for kernel-compare and the tests: every operation's variants and their
// parameters. It is not installed. To reach behind a handle, see api/handles.hpp.
#pragma once

#include <string_view>
#include <vector>

#include "runtime/tuning/settings.hpp"

namespace clsift::core {

struct VariantInfo : Variant {
  std::vector<const char*> kernels{};  // Those that have names of their own.
};

struct OperationInfo {
  std::string_view name;
  std::vector<VariantInfo> variants;  // The first is the textbook baseline.
};

std::vector<OperationInfo> catalog();

// Empty for an unknown operation.
std::vector<VariantInfo> variants_of(std::string_view operation);

}  // namespace clsift::core
