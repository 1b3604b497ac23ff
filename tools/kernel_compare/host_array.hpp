// Arrays in host memory, and the places of their rows.
#pragma once

#include <clsift/array.hpp>
#include <cstdint>
#include <memory>
#include <vector>

#include "io/memory.hpp"
#include "reference/bits.hpp"
#include "reference/row.hpp"

namespace clsift::compare {

using reference::row_shape, reference::saturated, reference::saturated_bits, reference::value_of;

// Copies and cuts share the memory.
struct HostArray {
  std::shared_ptr<const void> memory;  // Starts at element [0]...[0].
  Layout layout;                       // No stride is negative.

  [[nodiscard]] ConstView view() const { return {memory.get(), layout}; }
  // The first `length` entries along `dimension`.
  [[nodiscard]] HostArray cut(int dimension, std::int64_t length) const;
};

std::shared_ptr<void> shared(const io::Memory& memory);

// From element [0]...[0] to the end of the last one.
std::size_t span_bytes(const Layout& layout);

// Finds elements by row and position.
class RowIndex {
 public:
  RowIndex(const Layout& layout, int axis);

  std::int64_t count;
  std::int64_t length;
  std::int64_t step;

  // In elements.
  [[nodiscard]] std::int64_t offset(std::int64_t row, std::int64_t position = 0) const;

 private:
  clsift_layout layout_;
  int axis_;
};

// The bit pattern of an element, in the low bytes.
std::uint64_t bits_at(const void* data, DType dtype, std::int64_t offset);
std::vector<std::uint64_t> bits_at(const void* data, DType dtype,
                                   const std::vector<std::int64_t>& offsets);

}  // namespace clsift::compare
