// Runs detect and holds it against the reference.
#pragma once

#include <clsift/detect.hpp>
#include <optional>

#include "support/call.hpp"
#include "support/targets.hpp"

namespace clsift::test {

inline constexpr std::array kAllOutputs{Output::any, Output::count, Output::first, Output::hits};

struct DetectCase {
  Array input;
  DetectOptions options{};
  std::optional<Array> above{};  // One threshold a row.
  std::optional<Array> below{};
};

// The entries of its output: one for each row, or a whole list. Events need values and thresholds
// whose differences are exact in float64.
std::vector<Number> expected_entries(const DetectCase& search);

// The shape of a list with room for all those entries; empty for one result a row.
Extents list_shape(Output output, const std::vector<Number>& entries);

// `output` may hold flags to carry, or be a list of any capacity.
void check_detect(const Caller& caller, const DetectCase& search, Array output,
                  const std::vector<Number>& entries);
// Into a dense output with room for all.
void check_detect(const Caller& caller, const DetectCase& search);

}  // namespace clsift::test
