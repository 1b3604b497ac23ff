#include "stats/job.hpp"

#include <cmath>

#include "runtime/arrays/layouts.hpp"
#include "runtime/arrays/overlap.hpp"
#include "runtime/statistic.hpp"

namespace clsift::core {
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

Defines StatsJob::key_defines(std::int64_t lanes) const {
  return Defines()
      .set("ELEMENT", kernel_type(input.dtype))
      .set("KEY_BITS", 8 * key_bytes())
      .set("LANES", lanes);
}

Rows row_results(const char* name, const clsift_layout& layout, const Rows& input) {
  const Rows rows = one_value_a_row(name, layout, input);
  require_dtype(name, rows, working_type(input.dtype));
  check_distinct_elements(name, rows);
  return rows;
}

StatsJob stats_job(const Device& device, const clsift_layout& input, const clsift_layout& output,
                   const clsift_stats_options& options) {
  const RowStatistic statistic = row_statistic(options);
  const Rows rows = rows_along("input", input, options.axis);
  const Rows results = row_results("output", output, rows);
  device.require_type(results.dtype, concat("stats on ", name_of(rows.dtype)));
  return {rows, results, statistic};
}

}  // namespace clsift::core
