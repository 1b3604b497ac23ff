// Makes files byte by byte, and shows arrays as text; for the tests of the readers and the program.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "io/read.hpp"

namespace clsift::test {

template <class T>
std::string bytes_of(const std::vector<T>& values, bool swapped = false) {
  std::string bytes;
  for (const T& value : values) {
    std::string element(reinterpret_cast<const char*>(&value), sizeof value);
    if (swapped) std::reverse(element.begin(), element.end());
    bytes += element;
  }
  return bytes;
}

inline std::string npy_with_header(const std::string& header, const std::string& data = "",
                                   char version = 1) {
  std::string length = {static_cast<char>(header.size() % 256),
                        static_cast<char>(header.size() / 256)};
  length.resize(version == 1 ? 2 : 4);
  return "\x93NUMPY" + std::string{version, 0} + length + header + data;
}

// `shape` is as in Python, without the brackets.
inline std::string npy(const std::string& code, const std::string& shape, const std::string& data,
                       bool fortran_order = false) {
  std::string header = "{'descr': '" + code +
                       "', 'fortran_order': " + (fortran_order ? "True" : "False") +
                       ", 'shape': (" + shape + "), }";
  header.resize(245, ' ');
  return npy_with_header(header + '\n', data);
}

// Such as "int16 2x2: 1 2 3 4", in C order.
inline std::string show(const io::Array& array) {
  std::string text(io::dtype_name(array.layout.dtype()));
  const char* separator = " ";
  for (const std::int64_t length : array.layout.shape()) {
    text += std::exchange(separator, "x") + std::to_string(length);
  }
  text += ':';
  io::visit_dtype(array.layout.dtype(), [&]<class T>(T) {
    for (std::int64_t index = 0; index < array.layout.size(); ++index) {
      const T value = array.memory.as<T>()[io::element_offset(array.layout, index)];
      std::array<char, 32> digits{};
      std::to_chars(digits.begin(), digits.end(), value);
      text.append(" ").append(std::isnan(value) ? "nan" : digits.data());
    }
  });
  return text;
}

inline io::Array decode(const std::string& bytes, const io::ReadOptions& options = {},
                        const std::string& name = "file") {
  return io::decode_array(io::Memory(bytes), name, options);
}

}  // namespace clsift::test
