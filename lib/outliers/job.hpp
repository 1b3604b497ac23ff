// A call of outliers, with its arguments checked.
#pragma once

#include "filter/job.hpp"
#include "stats/job.hpp"

namespace clsift::core::shared {
#include "outliers/arguments.h"
}  // namespace clsift::core::shared

namespace clsift::core::outliers {

// Scores and deviations are one value for each entry of the hits. The ranges are no argument.
enum {
  kInput,
  kHits,
  kTotal,
  kScores,
  kCenters,
  kScales,
  kDeviations,
  kMask,
  kCleaned,
  kDifferenceScales,
  kCounts,
  kRanges
};

struct Job : JobBase {
  static constexpr Role kRoles[] = {
      reads_samples("input", Cut::by_rows), writes("hits", Cut::whole),
      writes("total", Cut::whole),          writes("scores", Cut::whole),
      writes("centers", Cut::one_a_row),    writes("scales", Cut::one_a_row),
      writes("deviations", Cut::whole),     writes("mask", Cut::by_rows),
      writes("cleaned", Cut::by_rows),      writes("difference_scales", Cut::one_a_row),
      writes("counts", Cut::one_a_row),
  };

  filter::Job whole_baseline{};
  double sigma = 0;
  clsift_side side = CLSIFT_SIDE_ABOVE;
  clsift_noise noise = CLSIFT_NOISE_RESIDUAL;
  std::optional<std::int64_t> merge_gap{};  // Set if the host joins the hits into events.
  bool has_median_baseline = false;

  [[nodiscard]] bool has(int array) const { return layouts[array].has_value(); }
  [[nodiscard]] bool by_window() const { return noise == CLSIFT_NOISE_WINDOW; }
  // Else the filter writes the residuals at once.
  [[nodiscard]] bool keeps_baseline() const { return by_window() || has(kCleaned); }
  [[nodiscard]] const Rows& input() const { return *layouts[kInput]; }
  // Contiguous, and in the input's order.
  [[nodiscard]] Rows residuals() const;
  // One value for each row, at an offset that is its number.
  [[nodiscard]] Rows row_values() const { return residuals().with_length(1).row_by_row(); }
  // Of neighbouring samples, likewise contiguous.
  [[nodiscard]] Rows differences() const;
  // The filters from the input to rows like the residuals.
  [[nodiscard]] filter::Job baseline() const;
  [[nodiscard]] filter::Job window_mads() const;
  // From `rows` to the row values, without NaN.
  [[nodiscard]] stats::Job statistic_of(const Rows& rows, clsift_statistic_kind kind) const;
  // One of cl_kernels/outliers. A first call compiles only the files that it needs.
  [[nodiscard]] Kernel kernel(const Runtime& runtime, const char* file, const char* name) const;
};

Job make_job(const CallersLayouts& given, const clsift_outliers_options& options,
             clsift_filter_options baseline);

}  // namespace clsift::core::outliers
