// stats, one row at a time.
#pragma once

#include <clsift/stats.hpp>
#include <cstdint>
#include <optional>

#include "reference/statistic.hpp"

namespace clsift::reference {

// The result for row number `row` of `input`, in the working type unless `output` is given.
Expected stats(const ConstView& input, std::int64_t row, const StatsOptions& options,
               std::optional<DType> output = {});

}  // namespace clsift::reference
