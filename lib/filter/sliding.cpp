#include "filter/sliding.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace clsift::core::filter {

std::optional<KeptRanks> SlidingJob::kept_ranks(std::int64_t count) const {
  if (count < min_count) return std::nullopt;
  if (statistic.kind == CLSIFT_RANK_MEAN) {
    if (count < window) return std::nullopt;
    return KeptRanks{statistic.first_rank, statistic.last_rank};
  }
  if (statistic.kind == CLSIFT_TRIMMED_MEAN) {
    const auto dropped = static_cast<std::int64_t>(statistic.fraction * static_cast<double>(count));
    return KeptRanks{dropped, count - 1 - dropped};
  }
  const double position = statistic.fraction * static_cast<double>(count - 1);
  const auto below = static_cast<std::int64_t>(position);
  const double weight = position - static_cast<double>(below);
  return KeptRanks{below, weight > 0 ? below + 1 : below, weight};
}

SlidingJob SlidingJob::without_empty_reach() const {
  // A stretch of a signal keeps its whole window, so that all need the same workspace.
  if (edge != CLSIFT_EDGE_SHRINK || output.length != input.length) return *this;
  const std::int64_t behind = std::max<std::int64_t>(lead - (output.length - 1), 0);
  const std::int64_t ahead = std::max<std::int64_t>(window - lead - input.length, 0);
  SlidingJob job = *this;
  if (statistic.kind == CLSIFT_RANK_MEAN) job.min_count = std::max(min_count, window);
  job.window -= behind + ahead;
  job.lead -= behind;
  job.before -= behind;
  return job;
}

bool SlidingJob::has_gaps() const {
  const bool can_be_nan = is_float(input.dtype) || edge == CLSIFT_EDGE_CONSTANT;
  return (edge == CLSIFT_EDGE_SHRINK || (omit_nan && can_be_nan)) && kept_ranks(window - 1);
}

double SlidingJob::rounded_weight(double weight) const {
  const double share = std::max(std::floor(weight * 0x1p64), 1.0) * 0x1p-64;
  return output.dtype == DType::float64 ? share : static_cast<float>(share);
}

std::uint64_t SlidingJob::bits_of(double value) const {
  if (output.dtype == DType::float64) return std::bit_cast<std::uint64_t>(value);
  return std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

KernelSliding SlidingJob::for_kernel() const {
  const double padding =
      edge == CLSIFT_EDGE_SHRINK ? std::numeric_limits<double>::quiet_NaN() : fill;
  return {window, lead, before, bits_of(padding), edge, residual ? 1 : 0};
}

Defines SlidingJob::defines() const {
  return Defines()
      .set("INPUT_TYPE", kernel_type(input.dtype))
      .set("INPUT_IS_FLOAT", is_float(input.dtype))
      .set("REAL", kernel_type(output.dtype))
      .set("REAL_BITS", 8 * bytes_of(output.dtype));
}

}  // namespace clsift::core::filter
