#include "runtime/statistic.hpp"

#include <algorithm>
#include <bit>

namespace clsift::core::shared {
namespace {

// The built-in functions of OpenCL C that the header calls.
using std::min;

int clz(cl_ulong value) { return std::countl_zero(value); }

cl_ulong mul_hi(cl_ulong a, cl_ulong b) {
  constexpr cl_ulong kLow = UINT32_MAX;
  const cl_ulong middle = (a >> 32) * (b & kLow) + (((a & kLow) * (b & kLow)) >> 32);
  const cl_ulong carried = (a & kLow) * (b >> 32) + (middle & kLow);
  return (a >> 32) * (b >> 32) + (middle >> 32) + (carried >> 32);
}

#define INLINE inline
#include "common/ranks.h"

}  // namespace
}  // namespace clsift::core::shared

namespace clsift::core {

shared::Statistic checked_statistic(const clsift_statistic& statistic, clsift_nan_rule nan,
                                    clsift_quantile_method method) {
  const Estimator& estimator = estimator_of(statistic);
  check_enum("nan", nan, CLSIFT_NAN_PROPAGATE, CLSIFT_NAN_OMIT);
  shared::Statistic result{};
  result.kind = std::max(statistic.kind - CLSIFT_QUANTILE, 0);
  result.proportion = ONE_HALF;
  result.method = method;
  estimator.take_parameters(statistic, result);
  result.omits_nan = nan == CLSIFT_NAN_OMIT ? 1 : 0;
  check_enum("method", method, CLSIFT_METHOD_LINEAR, CLSIFT_METHOD_INTERPOLATED_INVERTED_CDF);
  if (method != CLSIFT_METHOD_LINEAR && estimator.need != kQuantile)
    reject("method", " is set, but it goes only with the median and quantiles");
  return result;
}

std::vector<cl_ulong> checked_quantiles(const double* quantiles, std::int64_t count,
                                        const clsift_statistic& statistic) {
  if (count < 0) reject("quantile_count", " is ", count, "; it must be 0 or more");
  if (count > 0 && statistic.kind != CLSIFT_MEDIAN)
    reject("statistic", " and quantiles are both set; choose one");
  std::vector<cl_ulong> proportions;
  for (std::int64_t i = 0; i < count; ++i) {
    const clsift_statistic one{CLSIFT_QUANTILE, (&required("quantiles", quantiles))[i], 0, 0};
    proportions.push_back(checked_statistic(one, CLSIFT_NAN_PROPAGATE).proportion);
  }
  return proportions;
}

KeptRanks kept_ranks(const shared::Statistic& statistic, std::int64_t count, DType working) {
  if ((estimator_of(statistic).need & (kQuantile | kMeanOfRanks)) == 0) return {0, count, 0};
  const shared::Ranks ranks = shared::ranks_of(statistic, count);
  const double units = working == DType::float32 ? static_cast<float>(ranks.fraction)
                                                 : static_cast<double>(ranks.fraction);
  return {static_cast<std::int64_t>(ranks.low),
          static_cast<std::int64_t>(ranks.high - ranks.low + 1), units * 0x1p-64};
}

}  // namespace clsift::core
