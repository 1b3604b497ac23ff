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
  return record_sizes<Measure>(job.output().dtype, group_size);
}

Rows Job::results() const { return quantiles.empty() ? output() : first_plane(output()); }

shared::OutputPlanes Job::planes() const {
  if (quantiles.empty())
    return {{}, input().count(), 1, keeps_all_results ? estimator_of(statistic).results : 1};
  shared::OutputPlanes all{{}, plane_stride(output()), static_cast<cl_int>(quantiles.size()), 1};
  std::ranges::copy(quantiles, all.proportions);
  return all;
}

Job make_job(const CallersLayouts& given, const clsift_stats_options& options) {
  shared::Statistic statistic = checked_statistic(options.statistic, options.nan, options.method);
  if (const Estimator& estimator = estimator_of(statistic); estimator.needs_full_window)
    reject("statistic", " is ", estimator.name, ", which only filter computes");
  const Rows input = rows_along("input", required("input", given[kInput]), options.axis);
  const auto quantiles =
      checked_quantiles(options.quantiles, options.quantile_count, options.statistic);
  const std::int64_t planes = std::ssize(quantiles);
  if (planes > 0) statistic.proportion = quantiles.front();
  const clsift_layout& whole = required("output", given[kOutput]);
  Rows output = one_value_a_row("output", planes > 0 ? first_plane(whole, planes) : whole, input);
  if (planes > 0) output = stacked(output, planes, whole.strides[0]);
  return {
      {{input, of_dtype("output", output, working_type(input.dtype))}, text_of(options.variant)},
      statistic,
      quantiles};
}

}  // namespace clsift::core::stats
