// Tuning for tests.
#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "runtime/tuning/table.hpp"

namespace clsift::test {

// For ScopedTuning: each parameter of a variant at its smallest, or at its largest, candidate.
inline std::vector<std::pair<std::string, std::string>> extreme_tuning(
    const core::VariantInfo& variant, bool largest) {
  std::vector<std::pair<std::string, std::string>> values;
  for (const auto& [name, candidates] : variant.parameters) {
    const auto [least, most] = std::minmax_element(candidates.begin(), candidates.end());
    values.emplace_back(core::concat(variant.name, ".", name),
                        std::to_string(largest ? *most : *least));
  }
  return values;
}

}  // namespace clsift::test
