#include "filter/sliding.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace clsift::core::filter {

SlidingJob SlidingJob::of_planes(std::int64_t first, std::int64_t count) const {
  SlidingJob job = *this;
  if (quantiles.empty()) return job;
  job.statistic.proportion = quantiles[first];
  job.quantiles.assign(quantiles.begin() + first,
                       quantiles.begin() + std::min(first + count, planes()));
  return job;
}

SlidingJob SlidingJob::without_empty_reach() const {
  // A segment of a signal keeps its whole window, so that all need the same workspace.
  if (edge != CLSIFT_EDGE_SHRINK || ranges || output.length != input.length) return *this;
  const std::int64_t behind = std::max<std::int64_t>(lead - (output.length - 1), 0);
  const std::int64_t ahead = std::max<std::int64_t>(window - lead - input.length, 0);
  SlidingJob job = *this;
  job.window -= behind + ahead;
  job.lead -= behind;
  job.before -= behind;
  return job;
}

bool SlidingJob::has_gaps() const { return can_lack_values(window, input.dtype); }

bool SlidingJob::is_plain_mean() const { return need() == kMeanOfRanks && ranks().count == window; }

bool SlidingJob::is_extreme() const {
  if (need() == kQuantile) {
    const auto quantile = std::bit_cast<double>(statistic.proportion);
    return quantile == 0 || quantile == 1;
  }
  const KeptRanks kept = ranks();
  return statistic.kind == shared::RANK_MEAN && kept.count == 1 &&
         (kept.first == 0 || kept.first == window - 1);
}

bool SlidingJob::needs_fillers() const { return has_gaps() && need() == kQuantile; }

// "Why four ranks suffice" in docs/design-filter.md proves that these ranks serve any gaps.
shared::Filling SlidingJob::filling() const {
  // A multiple of 2^-12, times a count under 2^12, fits the 24 bits of a float.
  constexpr double kExactSteps = 1 << 12;
  // With gaps, the ranks of the linear method hold those of all others.
  shared::Statistic widest = statistic;
  if (needs_fillers()) widest.method = shared::METHOD_LINEAR;
  const KeptRanks complete = kept_ranks(widest, window, output.dtype);
  std::int64_t first = complete.first;
  std::int64_t last = complete.first + complete.count - 1;
  const auto quantile = std::bit_cast<double>(statistic.proportion);
  const bool is_exact = need() == kQuantile && std::fmod(quantile * kExactSteps, 1) == 0;
  // This share puts a window of fillers between the same two ranks as a complete one's quantile.
  const double middle = (static_cast<double>(first) + 0.5) /
                        static_cast<double>(std::max<std::int64_t>(window - 1, 1));
  const double share = is_exact ? quantile : std::min(middle, 1.0);
  const bool stays = is_extreme() || (quantile == 0.5 && window % 2 == 0);
  if (needs_fillers() && !stays) {
    last = std::min(is_exact ? last + 1 : first + 2, window - 1);
    first = std::max<std::int64_t>(first - 1, 0);
  }
  return {static_cast<cl_int>(first), static_cast<cl_int>(last - first + 1),
          static_cast<cl_uint>(std::ldexp(share, shared::SHARE_BITS)),
          is_exact && statistic.method == shared::METHOD_LINEAR ? 1 : 0};
}

shared::Sliding SlidingJob::for_kernel() const {
  return {window, lead, before, padding_bits(output.dtype), edge, residual ? 1 : 0};
}

shared::Queries SlidingJob::queries() const {
  shared::Queries all{
      {statistic.proportion},    planes(), plane_stride,  ranges ? ranges->strides[0] : 0,
      ranges ? ranges->step : 0, origin,   ranges ? 1 : 0};
  std::ranges::copy(quantiles, all.proportions);
  return all;
}

shared::Planes SlidingJob::shared_planes() const {
  shared::Planes all{planes(), plane_stride, {}};
  for (std::int64_t plane = 0; plane < planes(); ++plane) {
    const SlidingJob own = of_planes(plane, 1);
    all.plane[plane] = {own.statistic.proportion, own.filling()};
  }
  return all;
}

}  // namespace clsift::core::filter
