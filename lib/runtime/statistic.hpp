// A statistic as kernels take it, and the ranks that it keeps.
#pragma once

#include <vector>

#include "runtime/estimators.hpp"

namespace clsift::core {

// Refuses an unknown kind or rule, and a fraction out of range. Gives the median as a quantile.
shared::Statistic checked_statistic(const clsift_statistic& statistic, clsift_nan_rule nan,
                                    clsift_quantile_method method = CLSIFT_METHOD_LINEAR);

// The proportions of several quantiles, which take the place of `statistic`; none if there are
// none.
std::vector<cl_ulong> checked_quantiles(const double* quantiles, std::int64_t count,
                                        const clsift_statistic& statistic);

struct KeptRanks {
  std::int64_t first;
  std::int64_t count;
  double weight;  // Of the second rank in a quantile, in the working type; else 0.

  // Whether they are the median of so many values.
  [[nodiscard]] bool are_middle_of(std::int64_t values) const {
    return first == (values - 1) / 2 &&
           (values % 2 == 1 ? count == 1 : count == 2 && weight == 0.5);
  }
};

// Of `count` values, to the bit as the kernels find them. Other statistics than a quantile or a
// mean need all.
KeptRanks kept_ranks(const shared::Statistic& statistic, std::int64_t count, DType working);

}  // namespace clsift::core
