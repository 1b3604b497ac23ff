#include "runtime/arrays/host_rows.hpp"

#include <algorithm>

namespace clsift::core {

RowBlock block_at(const Rows& rows, std::int64_t first_row, std::int64_t max_rows) {
  RowBlock block{first_row, 1};
  for (int d = rows.batch_dims - 1; d >= 0; --d) {
    block.begin[d] = first_row % rows.shape[d];
    first_row /= rows.shape[d];
    block.shape[d] = std::clamp<std::int64_t>(max_rows, 1, rows.shape[d] - block.begin[d]);
    block.count *= block.shape[d];
    // An outer dimension can grow only once this one is whole.
    max_rows = block.shape[d] == rows.shape[d] ? max_rows / rows.shape[d] : 1;
  }
  return block;
}

HostRows HostRows::block(const RowBlock& block) const {
  HostRows part = *this;
  for (int d = 0; d < rows.batch_dims && block.shape[d] > 0; ++d) {
    part.rows.shape[d] = block.shape[d];
    part.data += block.begin[d] * rows.strides[d] * bytes_of(rows.dtype);
  }
  return part;
}

HostRows HostRows::slice(int axis, Segment positions) const {
  HostRows part{data + positions.begin * rows.stride(axis) * bytes_of(rows.dtype), rows};
  part.rows.extent(axis) = positions.length();
  return part;
}

std::byte* HostRows::at(std::int64_t row, std::int64_t position) const {
  std::int64_t offset = position * rows.step;
  for (int d = rows.batch_dims - 1; d >= 0; --d) {
    offset += row % rows.shape[d] * rows.strides[d];
    row /= rows.shape[d];
  }
  return data + offset * bytes_of(rows.dtype);
}

}  // namespace clsift::core
