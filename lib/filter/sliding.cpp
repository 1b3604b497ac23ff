#include "filter/sliding.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace clsift::core::filter {

SlidingJob SlidingJob::without_empty_reach() const {
  // A stretch of a signal keeps its whole window, so that all need the same workspace.
  if (edge != CLSIFT_EDGE_SHRINK || output.length != input.length) return *this;
  const std::int64_t behind = std::max<std::int64_t>(lead - (output.length - 1), 0);
  const std::int64_t ahead = std::max<std::int64_t>(window - lead - input.length, 0);
  SlidingJob job = *this;
  job.window -= behind + ahead;
  job.lead -= behind;
  job.before -= behind;
  return job;
}

bool SlidingJob::has_gaps() const {
  const bool can_be_nan = is_float(input.dtype) || edge == CLSIFT_EDGE_CONSTANT;
  return (edge == CLSIFT_EDGE_SHRINK || (statistic.omits_nan != 0 && can_be_nan)) &&
         statistic.least_count < window;
}

std::uint64_t SlidingJob::bits_of(double value) const {
  if (output.dtype == DType::float64) return std::bit_cast<std::uint64_t>(value);
  return std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

shared::Sliding SlidingJob::for_kernel() const {
  const double padding =
      edge == CLSIFT_EDGE_SHRINK ? std::numeric_limits<double>::quiet_NaN() : fill;
  return {window, lead, before, bits_of(padding), edge, residual ? 1 : 0};
}

}  // namespace clsift::core::filter
