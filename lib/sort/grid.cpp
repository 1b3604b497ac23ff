#include "sort/grid.hpp"

#include <algorithm>
#include <cstdlib>

namespace clsift::core::sort {
namespace {

// Interleaved rows this many abreast read whole sectors and fill whole vectors.
constexpr std::int64_t kRowsAbreast = 8;
constexpr double kWellFilled = 0.75;

}  // namespace

std::int64_t groups_for(const shared::SortJob& job, std::int64_t group_rows) {
  std::int64_t count = job.length > 0 ? ceil_div(job.inner_rows, group_rows) : 0;
  for (const std::int64_t size : job.outer_shape) count *= size;
  return count;
}

Grid::Grid(const Job& job)
    : guide_(job.first_output()), dtype_(job.keys().dtype), descending_(job.descending) {
  along_.size = job.keys().length;
  for (int d = 0; d < job.keys().batch_dims; ++d) batch_.push_back({job.keys().shape[d], {}});
  for (int array = 0; array < ARRAY_COUNT; ++array) {
    // An absent array has strides of 0, which never keep two dimensions from merging.
    const Rows rows = job.layouts[array].value_or(Rows{});
    along_.strides[array] = rows.step;
    for (int d = 0; d < job.keys().batch_dims; ++d) batch_[d].strides[array] = rows.strides[d];
  }
}

Grid Grid::runs(std::int64_t count, std::int64_t length) const {
  Grid grid = *this;
  grid.along_.size = length;
  grid.batch_.push_back({count, along_.strides});
  for (std::int64_t& stride : grid.batch_.back().strides) stride *= length;
  return grid;
}

// Innermost first, and at least one.
std::vector<Grid::Dimension> Grid::merged_dimensions() const {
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

shared::SortJob Grid::for_kernel(std::int64_t group_rows) const {
  std::vector<Dimension> outer = merged_dimensions();
  const auto interleaved = [&](const Dimension& dimension) {
    const auto closer = [&](int array) {
      return std::abs(dimension.strides[array]) < std::abs(along_.strides[array]);
    };
    return closer(KEYS) || closer(guide_);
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

  shared::SortJob job{};
  job.length = along_.size;
  job.inner_rows = inner.size;
  for (int d = 0; d < kMaxBatchDims; ++d) job.outer_shape[d] = outer[d].size;
  for (int array = 0; array < ARRAY_COUNT; ++array) {
    shared::Strides& strides = job.strides[array];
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

Defines job_defines(const Job& job) {
  return Defines()
      .set("KEY_BYTES", job.bytes(KEYS))
      .set("STABLE", job.is_stable())
      .fold("VALUE_BYTES", job.bytes(VALUES))
      .fold("INDEX_BYTES", job.bytes(INDICES))
      .fold("SORTED_KEY_BYTES", job.bytes(SORTED_KEYS));
}

}  // namespace clsift::core::sort
