#include "stats/job.hpp"

#include "runtime/arrays/layouts.hpp"
#include "runtime/arrays/planes.hpp"
#include "runtime/programs/records.hpp"
#include "runtime/statistic.hpp"

namespace clsift::core::stats {
namespace {

using shared::ITEM_BINS, shared::LEAST_TEAM;

template <class Real, class Key, class KeyPair, int GROUP_SIZE>
struct Measure {
#include "stats/records.h"
  static constexpr RecordSizes kSizes{sizeof(Kept), sizeof(Progress), sizeof(RadixScratch)};
};

}  // namespace

RecordSizes sizes_of(const Job& job, std::int64_t group_size) {
  return record_sizes<Measure>(job.output().dtype, group_size);
}

Job Job::of_plane(std::size_t plane) const {
  if (quantiles.empty()) return *this;
  Job job{{{input(), first_plane(output())}, variant}, statistic};
  job.statistic.proportion = quantiles[plane];
  return job;
}

Job make_job(const CallersLayouts& given, const clsift_stats_options& options) {
  const shared::Statistic statistic =
      checked_statistic(options.statistic, options.nan, options.method);
  if (statistic.kind == shared::RANK_MEAN) {
    reject("statistic",
           " is a mean of ranks, which only filter computes; stats takes the median, a ",
           "quantile, a trimmed mean or the MAD");
  }
  const Rows input = rows_along("input", required("input", given[kInput]), options.axis);
  const auto quantiles =
      checked_quantiles(options.quantiles, options.quantile_count, options.statistic);
  const std::int64_t planes = std::ssize(quantiles);
  const clsift_layout& whole = required("output", given[kOutput]);
  Rows output = one_value_a_row("output", planes > 0 ? first_plane(whole, planes) : whole, input);
  if (planes > 0) output = stacked(output, planes, whole.strides[0]);
  return {
      {{input, of_dtype("output", output, working_type(input.dtype))}, text_of(options.variant)},
      statistic,
      quantiles};
}

}  // namespace clsift::core::stats
