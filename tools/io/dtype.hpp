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
};

// Reads a name such as "float32", or a code such as "f4" or ">i2". Booleans count as uint8.
std::optional<StoredType> parse_dtype(std::string_view text);

// Such as "float32".
std::string_view dtype_name(DType dtype);

// Such as "<f4", in the host's byte order.
std::string dtype_code(DType dtype);

// "float32, float64, ...", for messages.
std::string dtype_names();

}  // namespace clsift::io
