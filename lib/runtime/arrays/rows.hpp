// An array seen as numbered rows along one axis: the form in which every operation sees its arrays.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "runtime/arrays/dtypes.hpp"

// What host and kernels have in common is written once, among the kernels.
namespace clsift::core::shared {
#include "common/arguments.h"
}  // namespace clsift::core::shared

namespace clsift::core {

inline constexpr int kMaxBatchDims = shared::MAX_BATCH_DIMS;
static_assert(kMaxBatchDims == CLSIFT_MAX_DIMENSIONS - 1);
using BatchExtents = std::array<std::int64_t, kMaxBatchDims>;

// The bytes that an array reaches, relative to its first element.
struct Span {
  std::int64_t begin = 0;
  std::int64_t end = 0;

  [[nodiscard]] std::int64_t bytes() const { return end - begin; }
};

// Steps and strides are in elements.
struct Rows {
  DType dtype = DType::float32;
  std::int64_t length = 0;  // Values in a row.
  std::int64_t step = 1;    // From one value of a row to the next.
  int batch_dims = 0;       // The other dimensions, in C order.
  BatchExtents shape{};
  BatchExtents strides{};

  // `count` rows, one after the other.
  static Rows dense(DType dtype, std::int64_t count, std::int64_t length);

  // Axis 0 runs along the rows. Axis 1 is the last batch dimension, and axis 2 the one before.
  std::int64_t& extent(int axis) { return axis == 0 ? length : shape.at(batch_dims - axis); }
  [[nodiscard]] std::int64_t extent(int axis) const {
    return axis == 0 ? length : shape.at(batch_dims - axis);
  }
  [[nodiscard]] std::int64_t stride(int axis) const {
    return axis == 0 ? step : strides.at(batch_dims - axis);
  }
  [[nodiscard]] std::int64_t count() const;
  [[nodiscard]] std::int64_t size() const { return count() * length; }
  // Of the elements alone.
  [[nodiscard]] std::int64_t bytes() const { return size() * bytes_of(dtype); }
  [[nodiscard]] Span span() const;
  // Whether neighbouring rows lie closer than a row's values do, as in [sample][signal].
  [[nodiscard]] bool interleaved() const;
  // The same shape, contiguous, with its dimensions in the same order in memory.
  [[nodiscard]] Rows packed() const;
  // The same shape, contiguous, one row after the other in the order of their numbers.
  [[nodiscard]] Rows row_by_row() const;
  [[nodiscard]] Rows with_length(std::int64_t new_length) const;
  [[nodiscard]] Rows with_dtype(DType new_dtype) const;
  [[nodiscard]] shared::Rows for_kernel() const;

  bool operator==(const Rows&) const = default;
};

}  // namespace clsift::core
