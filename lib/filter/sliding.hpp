// The job that the filter's variants see. `valid`, `hold` and pieces are already resolved into it.
#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/tuning/choice.hpp"
#include "runtime/windows.hpp"

namespace clsift::core::shared {
#include "filter/arguments.h"
}  // namespace clsift::core::shared

namespace clsift::core::filter {

// A launcher is made only for at least one output, and then the input is not empty either.
struct SlidingJob : WindowRules {
  Rows input{};
  Rows output{};  // Of the working type, with the input's batch shape and any length.
  std::int64_t window = 1;
  // Output j comes from samples j - lead to j - lead + window - 1. In a piece it may be negative.
  std::int64_t lead = 0;
  // Output j belongs to sample j - lead + before, which always lies inside the input.
  std::int64_t before = 0;
  // With several, each goes to a plane of the output, of which `output` is the first.
  std::vector<cl_ulong> quantiles{};
  std::int64_t plane_stride = 0;
  // On the device. With them, `window` is the longest, `lead` is 0 and the edge is shrink.
  std::optional<Rows> ranges{};
  std::int64_t origin = 0;  // What they call the input's first sample.
  // For another kernel: all the estimator's results, each in a plane.
  bool keeps_all_results = false;

  [[nodiscard]] Need need() const { return estimator_of(statistic).need; }
  // Whether a window's count alone says which ranks make its result.
  [[nodiscard]] bool has_fixed_ranks() const { return (need() & (kQuantile | kMeanOfRanks)) != 0; }
  // Whether it is a job for cl_kernels/filter/general/queries.h.
  [[nodiscard]] bool has_queries() const {
    return !has_fixed_ranks() || ranges || quantiles.size() > 1;
  }
  [[nodiscard]] std::int64_t planes() const {
    return std::max<std::int64_t>(std::ssize(quantiles), 1);
  }
  // For up to `count` of them.
  [[nodiscard]] SlidingJob of_planes(std::int64_t first, std::int64_t count) const;

  // Of a complete window.
  [[nodiscard]] KeptRanks ranks() const { return kept_ranks(statistic, window, output.dtype); }
  // With `shrink`, the part of a window that never reaches the signal would only cost time.
  [[nodiscard]] SlidingJob without_empty_reach() const;
  // Whether a window with a result can hold fewer than `window` values.
  [[nodiscard]] bool has_gaps() const;
  // Whatever a window's count.
  [[nodiscard]] bool is_plain_mean() const;
  [[nodiscard]] bool is_extreme() const;
  // Whether it is a mean that may keep more than two values.
  [[nodiscard]] bool is_summed() const;
  // What a run-time network finds in each window: a sum's two cuts, or a rank for each plane.
  [[nodiscard]] std::int64_t searched_planes() const { return is_summed() ? 2 : planes(); }
  // Whether fillers can stand for its gaps, if it has any.
  [[nodiscard]] bool suits_fillers() const;
  // Whether a compiled network takes its gaps, with fillers.
  [[nodiscard]] bool network_fills_gaps() const;
  // For a compiled network, or for a quantile. Without fillers, it has the ranks of a complete
  // window.
  [[nodiscard]] shared::Filling filling() const;
  [[nodiscard]] shared::Sliding for_kernel() const;
  [[nodiscard]] shared::Queries queries() const;
  // For a job of at most MOST_SHARED_PLANES. A sum gets the fillings of its two cuts.
  [[nodiscard]] shared::Planes shared_planes() const;
};

// Only kernels have the gaps, and only some jobs: uchar [rows][ceil(outputs / GAP_SEGMENT)]. A
// kernel for complete windows sets a byte where it met a NaN. `general` then needs to write only
// there.
enum { kInput, kOutput, kGaps, kRanges };

}  // namespace clsift::core::filter
