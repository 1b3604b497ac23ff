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

// What Noise::difference gives as s.
Expected difference_scale(const Row& signal);

// s for the sample of output `index`, with Noise::window.
Expected window_scale(const Row& signal, std::int64_t index, FilterOptions baseline);

// What is wrong with `computed`, for row number `row` of `input`; empty if it is right. Wherever a
// residual is exact, its sample must be a hit exactly if the formula says so, with the computed m
// and s.
std::string outliers_fault(const ConstView& input, std::int64_t row, const OutliersOptions& options,
                           const RowOutliers& computed);

}  // namespace clsift::reference
