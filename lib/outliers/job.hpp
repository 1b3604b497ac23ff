// A call of outliers, with its arguments checked.
#pragma once

#include "filter/job.hpp"

namespace clsift::core::outliers {

// The scores are one value for each entry of the hits.
enum { kInput, kHits, kTotal, kScores, kCenters, kScales };

struct Job : JobBase {
  static constexpr std::array kRoles{
      reads("input", Cut::by_rows),      writes("hits", Cut::whole),
      writes("total", Cut::whole),       writes("scores", Cut::whole),
      writes("centers", Cut::one_a_row), writes("scales", Cut::one_a_row),
  };

  filter::Job whole_baseline{};
  double sigma = 0;
  clsift_side side = CLSIFT_SIDE_ABOVE;

  [[nodiscard]] const Rows& input() const { return *layouts[kInput]; }
  [[nodiscard]] const Rows& hits() const { return *layouts[kHits]; }
  // Without gaps, and in the input's order.
  [[nodiscard]] Rows residuals() const;
  // The filter from the input to the residuals.
  [[nodiscard]] filter::Job baseline() const;
};

Job make_job(const CallersLayouts& given, const clsift_outliers_options& options,
             clsift_filter_options baseline);

}  // namespace clsift::core::outliers
