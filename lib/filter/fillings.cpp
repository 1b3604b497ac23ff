#include "filter/fillings.hpp"

#include <bit>
#include <cmath>

namespace clsift::core::filter {
namespace {

constexpr cl_uint kWholeShare = 1U << shared::SHARE_BITS;

// A multiple of 2^-12, times a count under 2^12, fits the 24 bits of a float.
bool has_exact_multiples(double proportion) {
  return std::fmod(std::ldexp(proportion, 12), 1) == 0;
}

shared::Filling keeping(std::int64_t first, std::int64_t last, double low_share, bool is_exact) {
  return {static_cast<cl_int>(first), static_cast<cl_int>(last - first + 1),
          static_cast<cl_uint>(low_share * kWholeShare), is_exact ? 1 : 0};
}

}  // namespace

shared::Filling filling_of_quantile(const SlidingJob& job) {
  // The ranks of the linear method hold those of all others.
  shared::Statistic linear = job.statistic;
  linear.method = shared::METHOD_LINEAR;
  const KeptRanks complete = kept_ranks(linear, job.window, job.output.dtype);
  std::int64_t first = complete.first;
  std::int64_t last = complete.first + complete.count - 1;
  const auto quantile = std::bit_cast<double>(job.statistic.proportion);
  const bool is_exact = has_exact_multiples(quantile);
  // This share puts a window of fillers between the same two ranks as a complete one's quantile.
  const double middle = (static_cast<double>(first) + 0.5) /
                        static_cast<double>(std::max<std::int64_t>(job.window - 1, 1));
  if (!job.is_extreme() && (quantile != 0.5 || job.window % 2 != 0)) {
    last = std::min(is_exact ? last + 1 : first + 2, job.window - 1);
    first = std::max<std::int64_t>(first - 1, 0);
  }
  return keeping(first, last, is_exact ? quantile : std::min(middle, 1.0),
                 is_exact && job.statistic.method == shared::METHOD_LINEAR);
}

shared::Filling filling_of_mean(const SlidingJob& job) {
  const std::int64_t first = fillings_of_cuts(job).front().first_rank;
  return keeping(first, job.window - 1 - first, 0.5, false);
}

std::array<shared::Filling, 2> fillings_of_cuts(const SlidingJob& job) {
  const KeptRanks complete = job.ranks();
  const std::int64_t low = complete.first;
  if (!job.has_gaps()) {
    const std::int64_t high = low + complete.count - 1;
    return {keeping(low, low, 0, false), keeping(high, high, 0, false)};
  }
  const auto trim = std::bit_cast<double>(job.statistic.proportion);
  const auto window = static_cast<double>(job.window);
  const bool is_exact = has_exact_multiples(trim);
  const bool can_rise = !is_exact || trim * window != static_cast<double>(low);
  const shared::Filling lower = keeping(
      std::max<std::int64_t>(low - 1, 0), std::min(low + (can_rise ? 1 : 0), job.window - 1),
      is_exact ? trim : (static_cast<double>(low) + 0.5) / window, is_exact);
  const auto mirrored = static_cast<cl_int>(job.window) - lower.first_rank - lower.ranks;
  return {lower, {mirrored, lower.ranks, kWholeShare - lower.low_share, 0}};
}

}  // namespace clsift::core::filter
