#include "sort/grid.hpp"

#include <algorithm>
#include <cstdlib>

namespace clsift::core {
namespace {

enum { kKeys, kValues, kPositions, kSortedKeys, kSortedValues, kIndices };

// Interleaved rows this many abreast read whole sectors and fill whole vectors.
constexpr std::int64_t kRowsAbreast = 8;
constexpr double kWellFilled = 0.75;

std::int64_t bytes_or_zero(const std::optional<Rows>& rows) {
  return rows ? bytes_of(rows->dtype) : 0;
}

}  // namespace

std::int64_t SortKernelJob::groups(std::int64_t group_rows) const {
  std::int64_t count = length > 0 ? ceil_div(inner_rows, group_rows) : 0;
  for (const std::int64_t size : outer_shape) count *= size;
  return count;
}

SortGrid::SortGrid(const SortJob& job, const std::optional<Rows>& positions)
    : guide_(job.sorted_keys ? kSortedKeys : (job.sorted_values ? kSortedValues : kIndices)),
      dtype_(job.keys.dtype),
      descending_(job.descending) {
  // An absent array has strides of 0, which never keep two dimensions from merging.
  const std::array<Rows, kSortArrays> arrays{job.keys,
                                             job.values.value_or(Rows{}),
                                             positions.value_or(Rows{}),
                                             job.sorted_keys.value_or(Rows{}),
                                             job.sorted_values.value_or(Rows{}),
                                             job.indices.value_or(Rows{})};
  along_.size = job.keys.length;
  for (int d = 0; d < job.keys.batch_dims; ++d) batch_.push_back({job.keys.shape[d], {}});
  for (int array = 0; array < kSortArrays; ++array) {
    along_.strides[array] = arrays[array].step;
    for (int d = 0; d < job.keys.batch_dims; ++d)
      batch_[d].strides[array] = arrays[array].strides[d];
  }
}

SortGrid SortGrid::runs(std::int64_t count, std::int64_t length) const {
  SortGrid grid = *this;
  grid.along_.size = length;
  grid.batch_.push_back({count, along_.strides});
  for (std::int64_t& stride : grid.batch_.back().strides) stride *= length;
  return grid;
}

// Innermost first, and at least one.
std::vector<SortGrid::Dimension> SortGrid::merged_dimensions() const {
  std::vector<Dimension> sorted = batch_;
  std::sort(sorted.begin(), sorted.end(), [&](const Dimension& a, const Dimension& b) {
    return std::abs(a.strides[guide_]) < std::abs(b.strides[guide_]);
  });
  std::vector<Dimension> merged;
  for (const Dimension& next : sorted) {
    if (next.size == 1) continue;
    const auto continues = [&](std::int64_t stride, std::int64_t next_stride) {
      return stride * merged.back().size == next_stride;
    };
    if (!merged.empty() && std::ranges::equal(merged.back().strides, next.strides, continues)) {
      merged.back().size *= next.size;
    } else {
      merged.push_back(next);
    }
  }
  if (merged.empty()) merged.push_back({1, {}});
  return merged;
}

SortKernelJob SortGrid::for_kernel(std::int64_t group_rows) const {
  std::vector<Dimension> outer = merged_dimensions();
  const auto interleaved = [&](const Dimension& dimension) {
    const auto closer = [&](int array) {
      return std::abs(dimension.strides[array]) < std::abs(along_.strides[array]);
    };
    return closer(kKeys) || closer(guide_);
  };
  // The first dimension that is good enough, else the one that leaves least of a group idle.
  const auto merit = [&](const Dimension& dimension) {
    if (dimension.size == 0 || (interleaved(dimension) && dimension.size >= kRowsAbreast))
      return kWellFilled;
    return std::min(kWellFilled, static_cast<double>(dimension.size) /
                                     static_cast<double>(round_up(dimension.size, group_rows)));
  };
  const auto best = std::ranges::max_element(outer, {}, merit);
  const Dimension inner = *best;
  outer.erase(best);
  outer.resize(kMaxBatchDims, {1, {}});

  SortKernelJob job{};
  job.length = along_.size;
  job.inner_rows = inner.size;
  for (int d = 0; d < kMaxBatchDims; ++d) job.outer_shape[d] = outer[d].size;
  for (int array = 0; array < kSortArrays; ++array) {
    SortKernelJob::Strides& strides = job.strides[array];
    strides.step = along_.strides[array];
    strides.row_stride = inner.strides[array];
    for (int d = 0; d < kMaxBatchDims; ++d) strides.outer_strides[d] = outer[d].strides[array];
  }
  job.is_interleaved = interleaved(inner) ? 1 : 0;
  job.key_is_float = is_float(dtype_) ? 1 : 0;
  job.key_is_signed = is_unsigned(dtype_) ? 0 : 1;
  job.direction = descending_ ? 1 : 0;
  return job;
}

Defines sort_defines(const SortJob& job) {
  return Defines()
      .set("KEY_BYTES", bytes_of(job.keys.dtype))
      .set("VALUE_BYTES", bytes_or_zero(job.values))
      .set("INDEX_BYTES", bytes_or_zero(job.indices))
      .set("SORTED_KEY_BYTES", bytes_or_zero(job.sorted_keys));
}

}  // namespace clsift::core
