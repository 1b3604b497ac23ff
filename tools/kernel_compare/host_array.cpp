#include "kernel_compare/host_array.hpp"

#include <cstring>

namespace clsift::compare {

HostArray HostArray::cut(int dimension, std::int64_t length) const {
  Extents shape = layout.shape();
  shape[dimension] = length;
  return {memory, Layout(layout.dtype(), shape, layout.strides())};
}

std::shared_ptr<void> shared(const io::Memory& memory) {
  return {std::make_shared<io::Memory>(memory), memory.data()};
}

std::size_t span_bytes(const Layout& layout) {
  if (layout.size() == 0) return 0;
  const clsift_layout& c = *layout.get();
  std::int64_t last = 0;
  for (int d = 0; d < c.ndim; ++d) last += (c.shape[d] - 1) * c.strides[d];
  return static_cast<std::size_t>(last + 1) * size_of(layout.dtype());
}

RowIndex::RowIndex(const Layout& layout, int axis)
    : count(reference::row_count(layout, axis)),
      length(layout.shape()[axis]),
      step(layout.strides()[axis]),
      layout_(*layout.get()),
      axis_(axis) {}

std::int64_t RowIndex::offset(std::int64_t row, std::int64_t position) const {
  return reference::element_offset(layout_, row, axis_) + position * step;
}

std::uint64_t bits_at(const void* data, DType dtype, std::int64_t offset) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, static_cast<const char*>(data) + offset * size_of(dtype), size_of(dtype));
  return bits;
}

std::vector<std::uint64_t> bits_at(const void* data, DType dtype,
                                   const std::vector<std::int64_t>& offsets) {
  std::vector<std::uint64_t> bits;
  bits.reserve(offsets.size());
  for (const std::int64_t offset : offsets) bits.push_back(bits_at(data, dtype, offset));
  return bits;
}

}  // namespace clsift::compare
