// Files in formats that clsift knows but does not read.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clsift::io {

struct Foreign {
  std::string format;  // Such as "a WAV file".
  std::string advice;  // Where it can be, a whole command.
};

// `call` is the program's command line, in which `name` is a word.
std::optional<Foreign> recognize_foreign(std::string_view file, const std::string& name,
                                         const std::vector<std::string>& call);

}  // namespace clsift::io
