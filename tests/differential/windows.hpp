// The sliding windows of filter and outliers.
#pragma once

#include <clsift/filter.hpp>
#include <optional>
#include <string>

#include "draw.hpp"

namespace clsift::test {

// `network` and `insertion` are compiled for one window and one statistic.
struct Windows {
  Sizes sizes;
  std::optional<Statistic> statistic{};  // Any, unless set.
};

// For a random set: one window with its statistic, or else a range for `general` alone.
Windows draw_windows(Random& random);

struct Signals {
  Shape shape;
  FilterOptions options;
};

// Draws every option but the variant.
Signals draw_signals(const Windows& windows, Sizes lengths, Random& random);

std::string describe(const FilterOptions& options);

}  // namespace clsift::test
