#include "outliers/job.hpp"

#include <cmath>

#include "detect/job.hpp"
#include "runtime/arrays/layouts.hpp"

namespace clsift::core::outliers {
namespace {

void check_options(const clsift_outliers_options& options, const clsift_filter_options& baseline) {
  if (!std::isfinite(options.sigma) || options.sigma < 0) {
    reject("sigma is ", options.sigma, "; it must be finite, and 0 or more");
  }
  check_enum("side", options.side, CLSIFT_SIDE_ABOVE, CLSIFT_SIDE_BOTH);
  check_enum("noise", options.noise, CLSIFT_NOISE_RESIDUAL, CLSIFT_NOISE_WINDOW);
  const auto [kind, fraction, first_rank, last_rank] = baseline.statistic;
  if (kind == CLSIFT_MAD) reject("the baseline is the MAD, which is no level of a signal");
  if (baseline.quantile_count != 0) reject("the baseline has quantiles; it must be one statistic");
  if (baseline.ratio != 0) reject("the baseline has ratio set; outliers takes its residual");
  const bool is_median = (kind == CLSIFT_MEDIAN || (kind == CLSIFT_QUANTILE && fraction == 0.5)) &&
                         baseline.method == CLSIFT_METHOD_LINEAR;
  if (options.noise == CLSIFT_NOISE_WINDOW && !is_median)
    reject("noise is window, which needs the median as the baseline, by the linear method");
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

filter::Job Job::baseline() const {
  filter::Job job = whole_baseline;
  job.layouts = {input(), residuals()};
  job.options.residual = !keeps_baseline();
  if (has(kRanges)) job.options.ranges = layouts[kRanges];
  return job;
}

filter::Job Job::window_mads() const {
  filter::Job job = baseline();
  job.options.statistic.kind = shared::MAD;
  return job;
}

Job make_job(const CallersLayouts& given, const clsift_outliers_options& options,
             clsift_filter_options baseline) {
  check_options(options, baseline);
  baseline.residual = 1;
  const filter::Job filter = filter::dense_job(required("input", given[kInput]), baseline);
  Job job{{{filter.input()}, filter.variant},
          filter,
          options.sigma,
          options.side,
          options.noise,
          detect::checked_merge_gap(options.merge_gap, options.events != 0)};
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
