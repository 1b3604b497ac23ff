#include "runtime/arrays/host_rows.hpp"

#include <algorithm>

namespace clsift::core {

RowBlock first_block(const Rows& rows, std::int64_t max_rows) {
  RowBlock block;
  for (int d = rows.batch_dims - 1; d >= 0; --d) {
    block.shape[d] = std::min(rows.shape[d], std::max<std::int64_t>(max_rows, 1));
    max_rows /= std::max<std::int64_t>(rows.shape[d], 1);
  }
  return block;
}

void for_each_block(const Rows& rows, std::int64_t max_rows,
                    const std::function<void(const RowBlock&)>& visit) {
  const BatchExtents largest = first_block(rows, max_rows).shape;
  for (RowBlock block; block.first_row < rows.count();) {
    std::int64_t count = 1;
    std::int64_t rest = block.first_row;
    for (int d = rows.batch_dims - 1; d >= 0; --d) {
      block.begin[d] = rest % rows.shape[d];
      rest /= rows.shape[d];
      block.shape[d] = std::min(largest[d], rows.shape[d] - block.begin[d]);
      count *= block.shape[d];
    }
    visit(block);
    block.first_row += count;
  }
}

HostRows HostRows::block(const RowBlock& block) const {
  HostRows part = *this;
  part.rows.shape = block.shape;
  for (int d = 0; d < rows.batch_dims; ++d) {
    part.data += block.begin[d] * rows.strides[d] * bytes_of(rows.dtype);
  }
  return part;
}

HostRows HostRows::columns(std::int64_t begin, std::int64_t length) const {
  return {data + begin * rows.step * bytes_of(rows.dtype), rows.with_length(length)};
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
