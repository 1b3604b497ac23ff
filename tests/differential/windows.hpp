// The sliding windows of filter and outliers.
#pragma once

#include <clsift/filter.hpp>
#include <memory>
#include <optional>

#include "draw.hpp"
#include "support/filter.hpp"

namespace clsift::test {

// Quantiles and ranges cost `general` further programs. With no gaps, another variant needs none
// of those of `general`. Blocks are ranges that share no sample.
enum class Extra { none, quantiles, ranges, blocks, no_gaps };

// `network` and `insertion` are compiled for one window and one statistic.
struct Windows {
  Sizes sizes;
  std::optional<Statistic> statistic{};  // Any, unless set.
  Extra extra = Extra::none;
  QuantileMethod method{};  // Of that statistic.
  // For a kernel that takes only some: a window and its statistic, in place of `sizes`.
  FilterOptions (*draw)(Random&) = nullptr;
};

// For `Windows::draw`.
template <std::int64_t least, std::int64_t most>
FilterOptions draw_own_rank(Random& random) {
  return {.window = draw_size({least, most}, random),
          .statistic = OwnRank{random.one_of({Ties::average, Ties::min, Ties::max})}};
}

template <std::int64_t least, std::int64_t most>
FilterOptions draw_sliding_biweight(Random& random) {
  const std::int64_t window = draw_size({least, most}, random);
  Biweight biweight = draw_biweight(random);
  // The reference goes through each window in each step.
  if (window > 100) biweight.steps = std::min<std::int64_t>(biweight.steps, 2);
  return {.window = window, .statistic = biweight};
}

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
