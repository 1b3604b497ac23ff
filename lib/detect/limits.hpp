// Limits are thresholds in the input's own type, which give exactly the same hits. Kernels compare
// with nothing else; see cl_kernels/detect/values.h.
#pragma once

#include "detect/job.hpp"
#include "pieces/piece.hpp"
#include "runtime/programs/program.hpp"

namespace clsift::core::detect {

shared::SharedLimits make_limits(DType input, const Thresholds& thresholds);

// The constants that values.h needs.
Defines value_defines(DType input, std::int64_t lanes, bool two_sided, bool is_flat);

using Loader = Number (*)(const std::byte*);
Loader loader_of(DType dtype);
Number number_at(const HostRows& array, std::int64_t row, std::int64_t position);

// Refuses a NaN among the thresholds of the rows.
void check_thresholds(const HostArrays& arrays);

// The two limits of each row of a block.
HostArray limits_of(const Job& job, const HostArrays& arrays, const RowBlock& block);

}  // namespace clsift::core::detect
