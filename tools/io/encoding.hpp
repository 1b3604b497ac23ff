// Turns a text file's bytes into UTF-8.
#pragma once

#include <string>
#include <string_view>

#include "io/memory.hpp"

namespace clsift::io {

// A byte-order mark goes before `encoding`, and is dropped. With neither, the bytes stay as they
// are. Refuses a NUL, which no text holds. `name` is for messages.
Memory as_utf8(const Memory& file, const std::string& name, const std::string& encoding);

}  // namespace clsift::io
