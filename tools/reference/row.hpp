// Reads any row of any array, one element at a time.
#pragma once

#include <clsift/array.hpp>
#include <cstddef>
#include <cstdint>

#include "reference/number.hpp"

namespace clsift::reference {

// Calls `visit` with a zero of the C++ type that `dtype` stands for.
template <class Visit>
decltype(auto) with_type(DType dtype, Visit visit) {
  switch (dtype) {
    case DType::float32: return visit(float{});
    case DType::float64: return visit(double{});
    case DType::int8: return visit(std::int8_t{});
    case DType::int16: return visit(std::int16_t{});
    case DType::int32: return visit(std::int32_t{});
    case DType::int64: return visit(std::int64_t{});
    case DType::uint8: return visit(std::uint8_t{});
    case DType::uint16: return visit(std::uint16_t{});
    case DType::uint32: return visit(std::uint32_t{});
    default: return visit(std::uint64_t{});
  }
}

// The distance to element `index` in C order, with dimension `skipped` left out.
std::int64_t element_offset(const clsift_layout& layout, std::int64_t index, int skipped = -1);
std::int64_t byte_offset(const clsift_layout& layout, std::int64_t index, int skipped = -1);

std::int64_t row_count(const Layout& layout, int axis);

// The shape without `axis`, which holds one value a row.
Extents row_shape(const Layout& layout, int axis);

class Row {
 public:
  // Row `number`, in C order, of the lines along `axis`.
  Row(const ConstView& array, int axis, std::int64_t number);

  [[nodiscard]] DType dtype() const { return dtype_; }
  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] const std::byte* address(std::int64_t position) const {
    return start_ + position * step_bytes_;
  }
  Number operator[](std::int64_t position) const;

 private:
  DType dtype_;
  const std::byte* start_;
  std::int64_t size_ = 0;
  std::int64_t step_bytes_ = 0;
};

// Element `index`, in C order, of an array of any shape.
Number element(const ConstView& array, std::int64_t index);

}  // namespace clsift::reference
