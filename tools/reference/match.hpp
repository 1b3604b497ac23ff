// match, one query at a time.
#pragma once

#include <clsift/match.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "reference/detect.hpp"

namespace clsift::reference {

// The numbers of the rows that match one query, in order; summary() makes the result of them.
std::vector<std::int64_t> match_query(const ConstView& rows, const ConstView& queries,
                                      std::int64_t query, const MatchOptions& options,
                                      const std::optional<ConstView>& ranges = {});

}  // namespace clsift::reference
