#include "stats/job.hpp"

#include <algorithm>

#include "runtime/arrays/layouts.hpp"
#include "runtime/arrays/planes.hpp"
#include "runtime/programs/records.hpp"

namespace clsift::core::stats {
namespace {

using shared::ITEM_BINS, shared::LEAST_TEAM, shared::MOST_QUESTIONS;

template <class Real, class Key, class KeyPair, int GROUP_SIZE>
struct Measure {
#include "stats/records.h"
  static constexpr RecordSizes kSizes{sizeof(Kept), sizeof(Progress), sizeof(RadixScratch)};
};

}  // namespace

RecordSizes sizes_of(const Job& job, std::int64_t group_size) {
  return record_sizes<Measure>(job.working(), group_size);
}

Rows Job::results() const { return quantiles.empty() ? output() : first_plane(output()); }

shared::OutputPlanes Job::planes(std::int64_t first) const {
  if (quantiles.empty())
    return {{}, input().count(), 1, keeps_all_results ? estimator_of(statistic).results : 1};
  const std::int64_t left = std::ssize(quantiles) - first;
  shared::OutputPlanes all{{}, plane_stride(output()), static_cast<cl_int>(left), 1};
  std::copy_n(quantiles.begin() + first, std::min<std::int64_t>(left, shared::MOST_QUANTILES),
              all.proportions);
  return all;
}

double Job::selections() const {
  // Each further one finds the row loaded.
  constexpr double kFurther = 0.7;
  const Estimator& estimator = estimator_of(statistic);
  const auto cuts = estimator.times_asked(kQuantile) + estimator.times_asked(kMad) +
                    2 * estimator.times_asked(kMeanOfRanks);
  return 1 +
         kFurther * static_cast<double>(std::max<std::int64_t>(cuts, std::ssize(quantiles)) - 1);
}

Job make_job(const CallersLayouts& given, const clsift_stats_options& options) {
  shared::Statistic statistic = checked_statistic(options.statistic, options.nan, options.method);
  if (const Estimator& estimator = estimator_of(statistic);
      estimator.needs_full_window || estimator.need == kStanding)
    reject("statistic", " is ", estimator.name, ", which only filter computes");
  const RowAxes axes(required("input", given[kInput]), options.axis, options.axes,
                     options.axis_count);
  const Rows input = axes.of_values("input", *given[kInput]);
  const auto quantiles =
      checked_quantiles(options.quantiles, options.quantile_count, options.statistic);
  const std::int64_t planes = std::ssize(quantiles);
  if (planes > 0) statistic.proportion = quantiles.front();
  const clsift_layout& whole = required("output", given[kOutput]);
  Rows output = axes.of_results("output", planes > 0 ? first_plane(whole, planes) : whole);
  if (planes > 0) output = stacked(output, planes, whole.strides[0]);
  const bool is_wide = statistic.kind == shared::QUANTILE && output.dtype == DType::float64;
  return {{{input, is_wide ? output : of_dtype("output", output, working_type(input.dtype))},
           text_of(options.variant)},
          statistic,
          quantiles,
          false,
          axes.further()};
}

}  // namespace clsift::core::stats
