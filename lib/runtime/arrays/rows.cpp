#include "runtime/arrays/rows.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <span>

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
  for (int axis = 0; axis <= batch_dims; ++axis)
    (stride(axis) < 0 ? span.begin : span.end) +=
        (extent(axis) - 1) * stride(axis) * bytes_of(dtype);
  return span;
}

bool Rows::interleaved() const {
  const shared::Rows merged = for_kernel();
  return merged.count > 1 && std::abs(merged.strides[0]) < std::abs(step);
}

Rows Rows::packed() const {
  Rows result = *this;
  std::array<int, CLSIFT_MAX_DIMENSIONS> inner_first{};
  std::iota(inner_first.begin(), inner_first.end(), 0);
  std::ranges::sort(inner_first, {}, [&](int axis) {
    return std::pair(axis <= batch_dims ? std::abs(stride(axis)) : INT64_MAX, axis);
  });
  std::int64_t passed = 1;
  for (const int axis : std::span(inner_first).first(batch_dims + 1)) {
    (axis == 0 ? result.step : result.strides[batch_dims - axis]) = passed;
    passed *= std::max<std::int64_t>(extent(axis), 1);
  }
  return result;
}

Rows Rows::row_by_row() const {
  Rows result{dtype, length, 1, batch_dims, shape};
  std::int64_t passed = length;
  for (int d = batch_dims - 1; d >= 0; --d) {
    result.strides[d] = passed;
    passed *= shape[d];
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
