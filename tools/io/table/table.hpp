// Reads a text table.
#pragma once

#include <string>
#include <string_view>

#include "io/read.hpp"

namespace clsift::io {

// `text` is UTF-8. Gives [lines][columns] in C order. `name` is for messages.
Array parse_table(std::string_view text, const std::string& name, ReadOptions options);

}  // namespace clsift::io
