#include "reference/row.hpp"

#include <cstring>

namespace clsift::reference {
namespace {

int from_start(const clsift_layout& layout, int axis) {
  return axis < 0 ? axis + layout.ndim : axis;
}

Number read(DType dtype, const std::byte* address) {
  return with_type(dtype, [&](auto value) {
    std::memcpy(&value, address, sizeof value);
    return Number(value);
  });
}

}  // namespace

std::int64_t element_offset(const clsift_layout& layout, std::int64_t index, int skipped) {
  std::int64_t offset = 0;
  for (int d = layout.ndim - 1; d >= 0; --d) {
    if (d == skipped) continue;
    offset += index % layout.shape[d] * layout.strides[d];
    index /= layout.shape[d];
  }
  return offset;
}

std::int64_t byte_offset(const clsift_layout& layout, std::int64_t index, int skipped) {
  return element_offset(layout, index, skipped) *
         static_cast<std::int64_t>(size_of(static_cast<DType>(layout.dtype)));
}

std::int64_t row_count(const Layout& layout, int axis) {
  const clsift_layout& c = *layout.get();
  std::int64_t count = 1;
  for (int d = 0; d < c.ndim; ++d) count *= d == from_start(c, axis) ? 1 : c.shape[d];
  return count;
}

Extents row_shape(const Layout& layout, int axis) {
  Extents shape = layout.shape();
  shape.erase(shape.begin() + from_start(*layout.get(), axis));
  return shape;
}

Row::Row(const ConstView& array, int axis, std::int64_t number)
    : dtype_(array.layout().dtype()), start_(static_cast<const std::byte*>(array.data())) {
  const clsift_layout& layout = array.get()->layout;
  const int along = from_start(layout, axis);
  start_ += byte_offset(layout, number, along);
  size_ = layout.shape[along];
  step_bytes_ = layout.strides[along] * static_cast<std::int64_t>(size_of(dtype_));
}

Number Row::operator[](std::int64_t position) const { return read(dtype_, address(position)); }

Number element(const ConstView& array, std::int64_t index) {
  return read(array.layout().dtype(), static_cast<const std::byte*>(array.data()) +
                                          byte_offset(array.get()->layout, index));
}

}  // namespace clsift::reference
