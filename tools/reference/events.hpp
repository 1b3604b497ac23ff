// Events, from the hits of one row.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "reference/number.hpp"

namespace clsift::reference {

// Appends the row, first hit, last hit and peak of each event. Each hit has a strength.
inline void append_events(std::vector<Number>& entries, std::int64_t row,
                          const std::vector<std::int64_t>& positions,
                          const std::vector<double>& strengths, std::int64_t merge_gap) {
  for (std::size_t first = 0, end = 1; first < positions.size(); first = end++) {
    while (end < positions.size() && positions[end] - positions[end - 1] - 1 <= merge_gap) ++end;
    const auto peak = std::max_element(strengths.data() + first, strengths.data() + end);
    entries.insert(entries.end(),
                   {row, positions[first], positions[end - 1], positions[peak - strengths.data()]});
  }
}

}  // namespace clsift::reference
