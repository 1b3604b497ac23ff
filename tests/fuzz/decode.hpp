// What every fuzz target checks: any bytes give an array that lies within its memory, or an Error.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string_view>

#include "io/ranges.hpp"
#include "io/read.hpp"

namespace clsift::fuzz {

inline void decode(std::string_view bytes, const io::ReadOptions& options = {}) {
  // Exactly as long as the file, so that the sanitizer sees a read of one byte too many.
  const io::Memory file({static_cast<char*>(std::malloc(bytes.size())), std::free}, bytes.size());
  std::copy(bytes.begin(), bytes.end(), file.data());
  try {
    const io::Array array = io::decode_array(file, "file", options);
    const std::int64_t count = array.layout.size();
    if (array.layout.bytes() > array.memory.size()) std::abort();
    if (count > 0 && io::element_offset(array.layout, count - 1) != count - 1) std::abort();
    if (array.times) io::are_newest_first(*array.times);
  } catch (const Error& error) {
    if (error.status() != Status::invalid_argument) std::abort();
  }
}

}  // namespace clsift::fuzz
