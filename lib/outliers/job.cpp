#include "outliers/job.hpp"

#include <algorithm>
#include <cmath>

#include "detect/job.hpp"
#include "runtime/arrays/layouts.hpp"
#include "runtime/launching/sweep.hpp"

namespace clsift::core::outliers {
namespace {

bool is_median(const clsift_filter_options& baseline) {
  const auto [kind, fraction, first_rank, last_rank] = baseline.statistic;
  return (kind == CLSIFT_MEDIAN || (kind == CLSIFT_QUANTILE && fraction == 0.5)) &&
         baseline.method == CLSIFT_METHOD_LINEAR;
}

void check_options(const clsift_outliers_options& options, const clsift_filter_options& baseline) {
  if (!std::isfinite(options.sigma) || options.sigma < 0) {
    reject("sigma", " is ", options.sigma, "; it must be finite, and 0 or more");
  }
  check_enum("side", options.side, CLSIFT_SIDE_ABOVE, CLSIFT_SIDE_BOTH);
  check_enum("noise", options.noise, CLSIFT_NOISE_RESIDUAL, CLSIFT_NOISE_WINDOW);
  check_enum("nan", baseline.nan, CLSIFT_NAN_PROPAGATE, CLSIFT_NAN_OMIT);
  if (const Estimator& estimator = estimator_of(baseline.statistic); !estimator.is_level)
    reject_call("the baseline is ", estimator.name, ", which is no level of a signal");
  if (baseline.quantile_count != 0)
    reject_call("the baseline has quantiles; it must be one statistic");
  if (baseline.ratio != 0) reject_call("the baseline has ratio set; outliers takes its residual");
  if (baseline.keep_type != 0)
    reject_call("the baseline has keep_type set; outliers takes its residual");
  if (options.noise == CLSIFT_NOISE_WINDOW && !is_median(baseline))
    reject("noise", " is window, which needs the median as the baseline, by the linear method");
}

Rows one_value_a_hit(const Job& job, const char* name, const clsift_layout& layout) {
  if (!job.has(kHits) || job.merge_gap) reject(name, " goes only with a list of hits");
  const Rows& hits = *job.layouts[kHits];
  check_layout(name, layout);
  if (layout.ndim != 1 || layout.shape[0] != hits.count()) {
    reject(name, " has the shape ", shape_text(layout), "; it must hold one value for each of the ",
           hits.count(), " entries of hits");
  }
  return one_value_a_row(name, layout, hits);
}

}  // namespace

Rows Job::residuals() const {
  const Rows& whole = whole_baseline.output();
  return input().with_length(whole.length).with_dtype(whole.dtype).packed();
}

Rows Job::differences() const {
  return residuals().with_length(std::max<std::int64_t>(input().length - 1, 0)).packed();
}

filter::Job Job::baseline() const {
  filter::Job job = whole_baseline;
  job.layouts = {input(), residuals()};
  job.options.residual = !keeps_baseline();
  if (has(kRanges)) job.options.ranges = layouts[kRanges];
  return job;
}

filter::Job Job::window_mads() const {
  filter::Job job = baseline();
  job.options.statistic = checked_statistic({CLSIFT_MAD, 0, 0, 0}, CLSIFT_NAN_OMIT);
  job.options.statistic.least_count = whole_baseline.options.statistic.least_count;
  job.options.residual = false;
  return job;
}

stats::Job Job::statistic_of(const Rows& rows, clsift_statistic_kind kind) const {
  return {{{rows, row_values()}}, checked_statistic({kind, 0, 0, 0}, CLSIFT_NAN_OMIT)};
}

Kernel Job::kernel(const Runtime& runtime, const char* file, const char* name) const {
  return sweep_kernel(runtime, file, input().dtype, name);
}

Job make_job(const CallersLayouts& given, const clsift_outliers_options& options,
             clsift_filter_options baseline) {
  check_options(options, baseline);
  baseline.residual = 1;
  baseline.nan = CLSIFT_NAN_OMIT;  // A NaN in the baseline could only hide hits.
  const filter::Job filter = filter::dense_job(required("input", given[kInput]), baseline);
  Job job{{{filter.input()}, filter.variant},
          filter,
          options.sigma,
          options.side,
          options.noise,
          detect::checked_merge_gap(options.merge_gap, options.events != 0),
          is_median(baseline)};
  if (given[kHits] != nullptr || job.merge_gap) {
    job.layouts[kHits] =
        detect::hit_list("hits", required("hits", given[kHits]), job.merge_gap.has_value());
    job.layouts[kTotal] = detect::kOneTotal;
  }
  for (int array = kScores; array < kRanges; ++array) {
    if (given[array] == nullptr) continue;
    const char* name = Job::kRoles[array].name;
    const Cut cut = Job::kRoles[array].cut;
    const Rows rows = cut == Cut::whole ? one_value_a_hit(job, name, *given[array])
                      : cut == Cut::by_rows
                          ? rows_shaped_as(name, *given[array], baseline.axis, job.input())
                          : one_value_a_row(name, *given[array], job.input());
    const DType dtype = array == kMask     ? DType::uint8
                        : array == kCounts ? DType::int64
                                           : filter.output().dtype;
    job.layouts[array] = of_dtype(name, rows, dtype);
  }
  return job;
}

}  // namespace clsift::core::outliers
