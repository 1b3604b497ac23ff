// Element types as NumPy spells them.
#pragma once

#include <clsift/array.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace clsift::io {

struct StoredType {
  DType dtype{};
  bool swapped{};  // The byte order is not the host's.
  bool is_half{};  // float16, which is read as float32.

  [[nodiscard]] std::size_t bytes() const { return is_half ? 2 : size_of(dtype); }
  [[nodiscard]] std::string_view name() const;
};

// Reads a name such as "float32", or a code such as "f4" or ">i2". Booleans count as uint8.
std::optional<StoredType> parse_dtype(std::string_view text);

// Such as "float32".
std::string_view dtype_name(DType dtype);

// Such as "<f4", in the host's byte order.
std::string dtype_code(DType dtype);

// "float16, float32, ...", for messages.
std::string dtype_names();

}  // namespace clsift::io
