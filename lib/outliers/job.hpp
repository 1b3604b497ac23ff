// A call of outliers, with its arguments checked.
#pragma once

#include <optional>

#include "filter/job.hpp"

namespace clsift::core {

struct OutliersJob {
  FilterJob baseline;  // Writes residuals, without gaps.
  double sigma = 0;
  clsift_side side = CLSIFT_SIDE_ABOVE;
  Rows hits;
  std::optional<Rows> scores;  // One value for each entry of `hits`.
  std::optional<Rows> centers;
  std::optional<Rows> scales;

  [[nodiscard]] const Rows& input() const { return baseline.sliding.input; }
  [[nodiscard]] const Rows& residuals() const { return baseline.output; }
};

struct OutliersBuffers {
  DeviceMem input{};
  DeviceMem hits{};
  DeviceMem total{};
  DeviceMem scores{};
  DeviceMem centers{};
  DeviceMem scales{};
};

// The layouts of the results; all but `hits` may be null.
struct OutliersLayouts {
  const clsift_layout* hits;
  const clsift_layout* scores;
  const clsift_layout* centers;
  const clsift_layout* scales;
};

OutliersJob outliers_job(const clsift_layout& input, const OutliersLayouts& results,
                         const clsift_outliers_options& options, clsift_filter_options baseline);

}  // namespace clsift::core
