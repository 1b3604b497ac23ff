#include "stats/job.hpp"

#include <cmath>

#include "runtime/arrays/layouts.hpp"
#include "runtime/statistic.hpp"

namespace clsift::core::stats {
namespace {

RowStatistic row_statistic(const clsift_stats_options& options) {
  using Kind = RowStatistic::Kind;
  const clsift_statistic given = checked_statistic(options.statistic);
  if (given.kind == CLSIFT_RANK_MEAN) {
    reject("statistic is a mean of ranks, which only filter computes; stats takes the median, a ",
           "quantile, a trimmed mean or the MAD");
  }
  check_enum("nan", options.nan, CLSIFT_NAN_PROPAGATE, CLSIFT_NAN_OMIT);
  const std::int32_t omits_nan = options.nan == CLSIFT_NAN_OMIT ? 1 : 0;
  if (given.kind == CLSIFT_MAD) return {0.5, Kind::mad, omits_nan};
  return {std::abs(given.fraction),
          given.kind == CLSIFT_QUANTILE ? Kind::quantile : Kind::trimmed_mean, omits_nan};
}

}  // namespace

Defines Job::key_defines(std::int64_t lanes) const {
  return Defines()
      .set("ELEMENT", kernel_type(input().dtype))
      .set("KEY_BITS", 8 * key_bytes())
      .set("LANES", lanes);
}

Job make_job(const CallersLayouts& given, const clsift_stats_options& options) {
  const RowStatistic statistic = row_statistic(options);
  const Rows input = rows_along("input", required("input", given[kInput]), options.axis);
  const Rows output = one_value_a_row("output", required("output", given[kOutput]), input);
  return {
      {{input, of_dtype("output", output, working_type(input.dtype))}, text_of(options.variant)},
      statistic};
}

}  // namespace clsift::core::stats
