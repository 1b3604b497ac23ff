// One output of a filter, straight from its definition.
#pragma once

#include <clsift/filter.hpp>

#include "reference/row.hpp"
#include "reference/statistic.hpp"

namespace clsift::reference {

// Output `index` of one signal, as a residual if the options ask for that.
Expected filter_output(const Row& signal, std::int64_t index, const FilterOptions& options);

// The sample that output `index` belongs to.
std::int64_t sample_of_output(std::int64_t index, const FilterOptions& options);

}  // namespace clsift::reference
