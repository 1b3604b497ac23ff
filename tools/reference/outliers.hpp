// outliers, one row at a time. Rounding in the baseline can move a sample across the threshold, so
// there is no single right list; the reference judges a computed one instead.
#pragma once

#include <clsift/outliers.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reference/row.hpp"
#include "reference/statistic.hpp"

namespace clsift::reference {

// What was computed for one row.
struct RowOutliers {
  std::vector<std::int64_t> positions{};  // Of all its hits.
  Number center = 0;                      // m
  Number scale = 0;                       // s
  std::optional<std::vector<Number>> scores{};
};

// The filter that gives the residuals.
FilterOptions baseline_of(const OutliersOptions& options);

// The noise level that the distances between neighbouring samples show.
Expected step_level(const Row& signal, const FilterOptions& baseline);

// What Noise::difference gives as s.
Expected difference_scale(const Row& signal, const FilterOptions& baseline);

// s for the sample of output `index`, with Noise::window.
Expected window_scale(const Row& signal, std::int64_t index, const FilterOptions& baseline,
                      const Expected& step_level);

// What |r - m| of a hit must be over, since its window passes an end of the row; elsewhere 0.
Expected least_deviation(const Row& signal, std::int64_t index, const OutliersOptions& options);

// What is wrong with `computed`, for row number `row` of `input`; empty if it is right. Wherever a
// residual is exact, its sample must be a hit exactly if the formula says so, with the computed m
// and s.
std::string outliers_fault(const ConstView& input, std::int64_t row, OutliersOptions options,
                           const RowOutliers& computed);

}  // namespace clsift::reference
