// The rules that sliding windows of one and of two dimensions share.
#pragma once

#include "runtime/statistic.hpp"

namespace clsift::core {

// For a window of `values`. Refuses ranks and a least count that it cannot have.
shared::Statistic window_statistic(const clsift_statistic& given, clsift_nan_rule nan,
                                   clsift_quantile_method method, std::int64_t values,
                                   std::int64_t min_count);

// Whether a window with a result can hold fewer than all its `values`.
bool can_lack_values(const shared::Statistic& statistic, std::int64_t values, DType input,
                     clsift_edge edge);

// In the working type, as a kernel without float64 can take it.
std::uint64_t bits_in(DType working, double value);

// Those of the fill value, or for `shrink` of a NaN.
std::uint64_t padding_bits(clsift_edge edge, double fill, DType working);

}  // namespace clsift::core
