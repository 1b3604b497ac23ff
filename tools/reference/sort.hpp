// The order of sort, one row at a time.
#pragma once

#include <clsift/sort.hpp>
#include <cstdint>
#include <string>
#include <vector>

namespace clsift::reference {

// Where in row `row` each key of the stably sorted row was.
std::vector<std::int64_t> sorted_positions(const ConstView& keys, std::int64_t row,
                                           const SortOptions& options);

// The first thing wrong with row `row` of the outputs, in words; empty if it is right. The inputs
// must be as they were before the sort. Keys sorted alone may tie in any order.
std::string sort_mistake(const SortArrays<ConstView>& arrays, std::int64_t row,
                         const SortOptions& options);

}  // namespace clsift::reference
