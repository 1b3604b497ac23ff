#include "outliers/job.hpp"

#include <cmath>

#include "detect/job.hpp"
#include "runtime/arrays/layouts.hpp"

namespace clsift::core::outliers {

Rows Job::residuals() const {
  const Rows& whole = whole_baseline.output();
  return input().with_length(whole.length).with_dtype(whole.dtype).packed();
}

filter::Job Job::baseline() const {
  filter::Job job = whole_baseline;
  job.layouts = {input(), residuals()};
  return job;
}

Job make_job(const CallersLayouts& given, const clsift_outliers_options& options,
             clsift_filter_options baseline) {
  if (!std::isfinite(options.sigma) || options.sigma < 0) {
    reject("sigma is ", options.sigma, "; it must be finite, and 0 or more");
  }
  check_enum("side", options.side, CLSIFT_SIDE_ABOVE, CLSIFT_SIDE_BOTH);
  baseline.residual = 1;
  const filter::Job filter = filter::dense_job(required("input", given[kInput]), baseline);
  const Rows hits = detect::hit_list("hits", required("hits", given[kHits]));
  Job job{{{filter.input(), hits, detect::kOneTotal}, filter.variant},
          filter,
          options.sigma,
          options.side};
  if (const clsift_layout* scores = given[kScores]) {
    check_layout("scores", *scores);
    if (scores->ndim != 1 || scores->shape[0] != hits.count()) {
      reject("scores has the shape ", shape_text(*scores),
             "; it must hold one value for each of the ", hits.count(), " entries of hits");
    }
  }
  for (const int array : {kScores, kCenters, kScales}) {
    if (given[array] == nullptr) continue;
    const char* name = Job::kRoles[array].name;
    const Rows rows = one_value_a_row(name, *given[array], array == kScores ? hits : job.input());
    job.layouts[array] = of_dtype(name, rows, filter.output().dtype);
  }
  return job;
}

}  // namespace clsift::core::outliers
