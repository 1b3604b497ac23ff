#include "runtime/windows.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace clsift::core {

shared::Statistic window_statistic(const clsift_statistic& given, clsift_nan_rule nan,
                                   clsift_quantile_method method, std::int64_t values,
                                   std::int64_t min_count) {
  if (min_count < 0 || min_count > values)
    reject("min_count", " is ", min_count, "; it must be 0 to the window, ", values);
  shared::Statistic statistic = checked_statistic(given, nan, method);
  statistic.least_count = std::max<std::int64_t>(min_count, 1);
  if (given.kind != CLSIFT_RANK_MEAN) return statistic;
  if (given.first_rank < 0 || given.first_rank > given.last_rank || given.last_rank >= values) {
    reject("ranks", " are ", given.first_rank, "-", given.last_rank, "; in a window of ", values,
           " they must be in order, and within 0-", values - 1);
  }
  statistic.first_rank = given.first_rank;
  statistic.kept_ranks = given.last_rank - given.first_rank + 1;
  statistic.least_count = values;
  return statistic;
}

bool can_lack_values(const shared::Statistic& statistic, std::int64_t values, DType input,
                     clsift_edge edge) {
  const bool can_be_nan = is_float(input) || edge == CLSIFT_EDGE_CONSTANT;
  return (edge == CLSIFT_EDGE_SHRINK || (statistic.omits_nan != 0 && can_be_nan)) &&
         statistic.least_count < values;
}

std::uint64_t bits_in(DType working, double value) {
  if (working == DType::float64) return std::bit_cast<std::uint64_t>(value);
  return std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

std::uint64_t padding_bits(clsift_edge edge, double fill, DType working) {
  return bits_in(working,
                 edge == CLSIFT_EDGE_SHRINK ? std::numeric_limits<double>::quiet_NaN() : fill);
}

}  // namespace clsift::core
