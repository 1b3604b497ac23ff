// Files in formats that clsift knows but does not read.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace clsift::io {

struct Foreign {
  std::string format;  // Such as "a WAV file".
  std::string advice;  // A command that turns it into something that clsift reads.
};

std::optional<Foreign> recognize_foreign(std::string_view file, const std::string& name);

}  // namespace clsift::io
