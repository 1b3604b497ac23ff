#include "runtime/arrays/rows.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace clsift::core {

Rows Rows::dense(DType dtype, std::int64_t count, std::int64_t length) {
  return {dtype, length, 1, 1, {count}, {length}};
}

std::int64_t Rows::count() const {
  std::int64_t rows = 1;
  for (int d = 0; d < batch_dims; ++d) rows *= shape[d];
  return rows;
}

Span Rows::span() const {
  if (size() == 0) return {};
  Span span{0, bytes_of(dtype)};
  const auto widen = [&](std::int64_t size, std::int64_t stride) {
    (stride < 0 ? span.begin : span.end) += (size - 1) * stride * bytes_of(dtype);
  };
  widen(length, step);
  for (int d = 0; d < batch_dims; ++d) widen(shape[d], strides[d]);
  return span;
}

bool Rows::interleaved() const {
  const shared::Rows merged = for_kernel();
  return merged.count > 1 && std::abs(merged.strides[0]) < std::abs(step);
}

Rows Rows::packed() const {
  Rows result = *this;
  struct Dimension {
    std::int64_t size;
    std::int64_t* stride;
  };
  std::vector<Dimension> inner_first{{length, &result.step}};
  for (int d = batch_dims - 1; d >= 0; --d) inner_first.push_back({shape[d], &result.strides[d]});
  std::stable_sort(inner_first.begin(), inner_first.end(), [](const auto& a, const auto& b) {
    return std::abs(*a.stride) < std::abs(*b.stride);
  });
  std::int64_t stride = 1;
  for (const Dimension& dimension : inner_first) {
    *dimension.stride = stride;
    stride *= std::max<std::int64_t>(dimension.size, 1);
  }
  return result;
}

Rows Rows::row_by_row() const {
  Rows result{dtype, length, 1, batch_dims, shape};
  std::int64_t stride = length;
  for (int d = batch_dims - 1; d >= 0; --d) {
    result.strides[d] = stride;
    stride *= shape[d];
  }
  return result;
}

Rows Rows::with_length(std::int64_t new_length) const {
  Rows result = *this;
  result.length = new_length;
  return result;
}

Rows Rows::with_dtype(DType new_dtype) const {
  Rows result = *this;
  result.dtype = new_dtype;
  return result;
}

shared::Rows Rows::for_kernel() const {
  shared::Rows merged{count(), length, step, 0, {}, {}};
  for (int d = batch_dims - 1; d >= 0; --d) {
    if (shape[d] == 1) continue;
    const std::int64_t last = merged.dims - 1;
    if (last >= 0 && strides[d] == merged.sizes[last] * merged.strides[last]) {
      merged.sizes[last] *= shape[d];
    } else {
      merged.sizes[merged.dims] = shape[d];
      merged.strides[merged.dims++] = strides[d];
    }
  }
  return merged;
}

}  // namespace clsift::core
