// Jobs for detect, and their check against the reference.
#pragma once

#include <clsift/detect.hpp>
#include <optional>

#include "support/array.hpp"
#include "support/targets.hpp"

namespace clsift::test {

inline constexpr std::array kAllOutputs{Output::any, Output::count, Output::first, Output::hits};

struct DetectCase {
  Array input;
  DetectOptions options{};
  std::optional<Array> above{};  // One threshold a row.
  std::optional<Array> below{};
};

enum class Route { host, plan };

// Random values with two random thresholds, which make hits rare, common or absent. Each side is
// one number or one a row.
DetectCase random_case(Array input, int axis, const std::string& variant, Random& random);

// Runs the job into an output of random strides, with random flags or a random capacity where it
// takes them, and compares all of that output with the reference. A plan reports only its hits.
Report check_detect(const Context& context, const DetectCase& job, Route route, Random& random);

// The same for each output.
void check_all_outputs(const Context& context, DetectCase job, Route route, Random& random);

}  // namespace clsift::test
