#include "runtime/estimators.hpp"

#include <bit>
#include <cmath>

namespace clsift::core {
namespace {

cl_ulong proportion_bits(double fraction) { return std::bit_cast<cl_ulong>(std::abs(fraction)); }

void take_nothing(const clsift_statistic&, shared::Statistic&) {}

void take_quantile(const clsift_statistic& given, shared::Statistic& statistic) {
  if (given.kind == CLSIFT_MEDIAN) return;
  if (!(given.fraction >= 0 && given.fraction <= 1))
    reject("quantile", " is ", given.fraction, "; it must be 0 to 1");
  statistic.proportion = proportion_bits(given.fraction);
}

void take_trim(const clsift_statistic& given, shared::Statistic& statistic) {
  if (!(given.fraction >= 0 && given.fraction < 0.5))
    reject("trim", " is ", given.fraction, "; it must be at least 0 and under 0.5");
  statistic.proportion = proportion_bits(given.fraction);
}

// In the order of the kinds in clsift.h, from CLSIFT_QUANTILE on.
constexpr Estimator kEstimators[] = {
    {"a quantile", kQuantile, {kQuantile}, 1, true, false, take_quantile},
    {"a trimmed mean", kMeanOfRanks, {kMeanOfRanks}, 1, true, false, take_trim},
    {"a mean of ranks", kMeanOfRanks, {kMeanOfRanks}, 1, true, true, take_nothing},
    {"the MAD", kMad, {kQuantile, kMad}, 2, false, false, take_nothing},
};
static_assert(std::size(kEstimators) == shared::STATISTIC_KINDS);
static_assert(shared::MOST_QUANTILES == CLSIFT_MAX_QUANTILES);

}  // namespace

const Estimator& estimator_of(const shared::Statistic& statistic) {
  return kEstimators[statistic.kind];
}

const Estimator& estimator_of(const clsift_statistic& statistic) {
  check_enum("statistic.kind", statistic.kind, CLSIFT_MEDIAN, std::ssize(kEstimators));
  return kEstimators[statistic.kind == CLSIFT_MEDIAN ? 0 : statistic.kind - CLSIFT_QUANTILE];
}

}  // namespace clsift::core
