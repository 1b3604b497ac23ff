#include "filter/sliding.hpp"

#include <algorithm>
#include <bit>

#include "filter/fillings.hpp"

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

bool SlidingJob::is_summed() const {
  return need() == kMeanOfRanks && (has_gaps() || ranks().count > 2);
}

// The later methods shift a quantile by up to a rank, which no Filling allows for.
bool SlidingJob::suits_fillers() const {
  return !has_gaps() || statistic.method <= shared::METHOD_MIDPOINT;
}

bool SlidingJob::network_fills_gaps() const {
  // A mean's network must then keep its ranks apart, which gets slower as the window grows.
  constexpr std::int64_t kWidestMean = 30;
  const bool is_narrow_mean = need() == kMeanOfRanks && window <= kWidestMean && !is_plain_mean();
  return has_gaps() && suits_fillers() && (need() == kQuantile || is_narrow_mean);
}

shared::Filling SlidingJob::filling() const {
  if (network_fills_gaps())
    return is_summed() ? filling_of_mean(*this) : filling_of_quantile(*this);
  const KeptRanks complete = ranks();
  return {static_cast<cl_int>(complete.first), static_cast<cl_int>(complete.count), 0, 0};
}

shared::Sliding SlidingJob::for_kernel() const {
  return {window, lead, before, padding_bits(output.dtype), edge, residual ? 1 : 0};
}

shared::Queries SlidingJob::queries() const {
  shared::Queries all{};
  all.proportions[0] = statistic.proportion;
  all.planes = planes();
  all.plane_stride = plane_stride;
  all.results = keeps_all_results ? estimator_of(statistic).results : 1;
  if (ranges) {
    all.range_stride = ranges->strides[0];
    all.range_step = ranges->step;
    all.origin = origin;
    all.has_ranges = 1;
    all.has_places = ranges->length > 2 ? 1 : 0;
  }
  std::ranges::copy(quantiles, all.proportions);
  return all;
}

shared::Planes SlidingJob::shared_planes() const {
  shared::Planes all{planes(), plane_stride, {}};
  if (is_summed()) {
    const auto [lower, higher] = fillings_of_cuts(*this);
    all.plane[0] = {statistic.proportion, lower};
    all.plane[1] = {statistic.proportion, higher};
    return all;
  }
  for (std::int64_t plane = 0; plane < planes(); ++plane) {
    const SlidingJob own = of_planes(plane, 1);
    all.plane[plane] = {own.statistic.proportion, own.filling()};
  }
  return all;
}

}  // namespace clsift::core::filter
