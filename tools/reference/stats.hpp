// stats, one row at a time.
#pragma once

#include <clsift/stats.hpp>
#include <cstdint>

#include "reference/statistic.hpp"

namespace clsift::reference {

// The result for row number `row` of `input`.
Expected stats(const ConstView& input, std::int64_t row, const StatsOptions& options);

}  // namespace clsift::reference
