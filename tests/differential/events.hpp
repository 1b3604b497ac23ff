// Jobs for the events of detect.
#pragma once

#include "detect/cases.hpp"

namespace clsift::test {

// Small whole values, so that peaks tie, against thresholds in halves.
DetectCase random_events_case(Array input, int axis, Random& random);

// The entries of its list.
std::vector<Number> expected_events(const DetectCase& job);

}  // namespace clsift::test
