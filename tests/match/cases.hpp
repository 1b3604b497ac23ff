// Jobs for match, and their check against the reference.
#pragma once

#include <clsift/match.hpp>
#include <optional>

#include "support/call.hpp"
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

inline constexpr MatchKind kLottery{6, 6, 3, 49};

// With random strides and repeats, and with no range, one range or one for each query.
MatchCase random_match(const MatchKind& kind, std::int64_t rows, std::int64_t queries,
                       const std::string& variant, Random& random);

// Into an output with random strides. A plan is launched twice, and often for only some queries.
void check_match(const Caller& caller, const MatchCase& search, Random& random);

}  // namespace clsift::test
