// The sliding windows of filter and outliers.
#pragma once

#include <clsift/filter.hpp>
#include <memory>
#include <optional>

#include "draw.hpp"

namespace clsift::test {

// Quantiles and ranges cost `general` further programs. With no gaps, another variant needs none
// of those of `general`.
enum class Extra { none, quantiles, ranges, no_gaps };

// `network` and `insertion` are compiled for one window and one statistic.
struct Windows {
  Sizes sizes;
  std::optional<Statistic> statistic{};  // Any, unless set.
  Extra extra = Extra::none;
  QuantileMethod method{};  // Of that statistic.
  // For a kernel that takes only some: a window and its statistic, in place of `sizes`.
  FilterOptions (*draw)(Random&) = nullptr;
};

// For a random set: one window with its statistic, or else a range for `general` alone.
Windows draw_windows(Random& random);

struct Signals {
  Shape shape;
  FilterOptions options;
  std::shared_ptr<Array> ranges{};
};

// Draws every option but the variant. A baseline, for outliers, is one level for each sample.
enum class Purpose { filter, baseline };
Signals draw_signals(const Windows& windows, Sizes lengths, Purpose purpose, Random& random);

}  // namespace clsift::test
