// The header of NumPy's .npy format.
#pragma once

#include <clsift/array.hpp>
#include <cstdint>
#include <string>
#include <string_view>

#include "io/dtype.hpp"

namespace clsift::io {

// How an array lies in a binary file.
struct StoredArray {
  StoredType type{};
  Extents shape{};
  bool fortran_order{};
  std::uint64_t offset{};  // The bytes before the first element.
};

bool is_npy(std::string_view file);

// Reads a header of version 1 to 3. The shape is not yet checked against the file's size.
StoredArray parse_npy_header(std::string_view file, const std::string& name);

// The header of a dense array in C order; its length is a multiple of 64.
std::string npy_header(const Layout& layout);

}  // namespace clsift::io
