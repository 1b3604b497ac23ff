// Jobs for match, and their check against the reference.
#pragma once

#include <clsift/match.hpp>
#include <optional>

#include "support/array.hpp"
#include "support/targets.hpp"

namespace clsift::test {

inline constexpr std::array kMatchOutputs{Output::any, Output::count, Output::first};

struct MatchCase {
  Array rows;
  Array queries;
  MatchOptions options{};
  std::optional<Array> ranges{};
};

// Each of these costs a program for each variant.
struct MatchKind {
  std::int64_t row_values;
  std::int64_t query_values;
  std::int64_t at_least;
  std::int64_t distinct;  // Values are drawn from this many, which are spread over all of uint32.
};

// With random strides and repeats, and with no range, one range or one for each query.
MatchCase random_match(const MatchKind& kind, std::int64_t rows, std::int64_t queries,
                       const std::string& variant, Random& random);

// Runs the job for each output on host memory, and returns the report of the counts.
Report check_host_match(const Context& context, MatchCase job, Random& random);

// Makes a plan for each output, and launches it for all queries and for the first few.
void check_planned_match(const Context& context, MatchCase job, Random& random);

}  // namespace clsift::test
