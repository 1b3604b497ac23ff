// An array that came from a file, with the memory that it lives in.
#pragma once

#include <clsift/array.hpp>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "io/times.hpp"

namespace clsift::io {

struct Array {
  Memory memory;  // Starts at element [0]...[0]. That of a mapped file is read-only.
  Layout layout;
  bool is_table{};                          // From text: [lines][columns], as read.
  std::vector<std::string> column_names{};  // Of a table with a header.
  std::shared_ptr<const Times> times{};     // Of the samples, if the user names any.

  [[nodiscard]] ConstView view() const { return {memory.data(), layout}; }
};

// Where element number `index`, counted in C order, lies; in elements.
inline std::int64_t element_offset(const Layout& layout, std::int64_t index) {
  const clsift_layout& c = *layout.get();
  std::int64_t offset = 0;
  for (int d = c.ndim; d-- > 0; index /= c.shape[d]) offset += index % c.shape[d] * c.strides[d];
  return offset;
}

// Calls `visitor` with a zero of the C++ type that `dtype` stands for.
template <class Visitor>
decltype(auto) visit_dtype(DType dtype, Visitor&& visitor) {
  switch (dtype) {
    case DType::float32: return visitor(float{});
    case DType::int8: return visitor(std::int8_t{});
    case DType::int16: return visitor(std::int16_t{});
    case DType::int32: return visitor(std::int32_t{});
    case DType::int64: return visitor(std::int64_t{});
    case DType::uint8: return visitor(std::uint8_t{});
    case DType::uint16: return visitor(std::uint16_t{});
    case DType::uint32: return visitor(std::uint32_t{});
    case DType::uint64: return visitor(std::uint64_t{});
    default: return visitor(double{});
  }
}

}  // namespace clsift::io
