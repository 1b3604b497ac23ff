#include "runtime/estimators.hpp"

#include <algorithm>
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

void take_biweight(const clsift_statistic& given, shared::Statistic& statistic) {
  if (!(given.fraction > 0) || std::isinf(given.fraction))
    reject("c", " is ", given.fraction, "; the biweight's constant must be finite, and above 0");
  if (given.first_rank < 1) reject("steps", " is ", given.first_rank, "; it must be 1 or more");
  // Its inverse, and the sums of distances up to it, must stay within the working type.
  statistic.proportion = proportion_bits(std::clamp(given.fraction, 1e-290, 1e290));
  statistic.float_constant =
      std::bit_cast<cl_uint>(static_cast<float>(std::clamp(given.fraction, 1e-30, 1e28)));
  statistic.steps = static_cast<cl_int>(std::min<std::int64_t>(given.first_rank, INT32_MAX));
}

void take_ties(const clsift_statistic& given, shared::Statistic& statistic) {
  check_enum("ties", given.first_rank, CLSIFT_TIES_AVERAGE, CLSIFT_TIES_MAX);
  statistic.method = static_cast<cl_int>(given.first_rank);
}

// In the order of the kinds in clsift.h, from CLSIFT_QUANTILE on.
constexpr Estimator kEstimators[] = {
    {"a quantile", kQuantile, {kQuantile}, 1, true, false, take_quantile},
    {"a trimmed mean", kMeanOfRanks, {kMeanOfRanks}, 1, true, false, take_trim},
    {"a mean of ranks", kMeanOfRanks, {kMeanOfRanks}, 1, true, true, take_nothing},
    {"the MAD", kMad, {kQuantile, kMad}, 2, false, false, take_nothing},
    {"the biweight", kSums, {kQuantile, kMad}, 1, true, false, take_biweight},
    {"an own rank", kStanding, {kStanding}, 1, false, false, take_ties},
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
