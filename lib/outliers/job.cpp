#include "outliers/job.hpp"

#include <cmath>

#include "detect/job.hpp"
#include "runtime/arrays/layouts.hpp"
#include "stats/job.hpp"

namespace clsift::core {

OutliersJob outliers_job(const clsift_layout& input, const OutliersLayouts& results,
                         const clsift_outliers_options& options, clsift_filter_options baseline) {
  if (!std::isfinite(options.sigma) || options.sigma < 0) {
    reject("sigma is ", options.sigma, "; it must be finite, and 0 or more");
  }
  check_enum("side", options.side, CLSIFT_SIDE_ABOVE, CLSIFT_SIDE_BOTH);
  baseline.residual = 1;
  OutliersJob job;
  job.baseline = filter_job(input, nullptr, baseline);
  job.sigma = options.sigma;
  job.side = options.side;
  job.hits = hit_list("hits", *results.hits);
  if (const clsift_layout* scores = results.scores) {
    check_layout("scores", *scores);
    if (scores->ndim != 1 || scores->shape[0] != job.hits.count()) {
      reject("scores has the shape ", shape_text(*scores),
             "; it must hold one value for each of the ", job.hits.count(), " entries of hits");
    }
    job.scores = row_results("scores", *scores, job.hits.with_dtype(job.input().dtype));
  }
  if (results.centers != nullptr)
    job.centers = row_results("centers", *results.centers, job.input());
  if (results.scales != nullptr) job.scales = row_results("scales", *results.scales, job.input());
  return job;
}

}  // namespace clsift::core
