// The job that the filter's variants see. `valid`, `hold` and pieces are already resolved into it.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/tuning/table.hpp"

namespace clsift::core::filter {

// The ranks that a statistic keeps. The result is their mean, or for a quantile between two ranks
// (1 - weight) * first + weight * last.
struct KeptRanks {
  std::int64_t first = 0;
  std::int64_t last = 0;
  double weight = 0;  // 0 for a mean.
};

// The twin of `Sliding` in cl_kernels/filter/signal.h.
struct KernelSliding {
  std::int64_t window;
  std::int64_t lead;
  std::int64_t before;
  std::uint64_t fill_bits;
  std::int32_t edge;
  std::int32_t residual;
};

// A launcher is made only for at least one output, and then the input is not empty either.
struct SlidingJob {
  Rows input;
  Rows output;  // Of the working type, with the input's batch shape and any length.
  std::int64_t window = 1;
  // Output j comes from samples j - lead to j - lead + window - 1. In a piece it may be negative.
  std::int64_t lead = 0;
  // Output j belongs to sample j - lead + before, which always lies inside the input.
  std::int64_t before = 0;
  clsift_edge edge = CLSIFT_EDGE_REFLECT;  // Reflect, mirror, nearest, wrap, constant or shrink.
  double fill = 0;
  clsift_statistic statistic{};  // A quantile, a trimmed mean or a mean of ranks.
  bool omit_nan = false;
  std::int64_t min_count = 1;
  bool residual = false;

  // For a window of `count` values; nothing where the result is NaN.
  [[nodiscard]] std::optional<KeptRanks> kept_ranks(std::int64_t count) const;
  // With `shrink`, the part of a window that never reaches the signal would only cost time.
  [[nodiscard]] SlidingJob without_empty_reach() const;
  // Whether a window with a result can hold fewer than `window` values.
  [[nodiscard]] bool has_gaps() const;
  // A quantile's weight with the bits that `general` gives it: in the working type, and never 0.
  [[nodiscard]] double rounded_weight(double weight) const;
  // In the working type, as a kernel without float64 can take it.
  [[nodiscard]] std::uint64_t bits_of(double value) const;
  [[nodiscard]] KernelSliding for_kernel() const;
  // The types that cl_kernels/filter/signal.h needs.
  [[nodiscard]] Defines defines() const;
};

// The outputs that share one byte of the gaps.
inline constexpr std::int64_t kGapBlock = 256;

// Only kernels have the gaps, and only some jobs: uchar [rows][ceil(outputs / kGapBlock)]. A kernel
// for complete windows sets a byte where it met a NaN. `general` then needs to write only there.
enum { kInput, kOutput, kGaps };

}  // namespace clsift::core::filter
