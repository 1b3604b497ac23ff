// The table that is being read, and how it is refused.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "io/errors.hpp"
#include "io/read.hpp"

namespace clsift::io {

struct Source {
  std::string_view text;  // Up to the last line of --lines.
  const std::string& name;
  const ReadOptions& options;

  // `fault` follows the file's name. `hint` has the flag for each way to read the file.
  [[noreturn]] void refuse(const std::string& fault, const std::string& hint = "") const {
    if (options.is_second_file)
      bad_input(name + fault + "; a second file takes only the input's separator and marks");
    bad_input(name + fault + (hint.empty() ? "" : "; " + hint));
  }

  [[noreturn]] void refuse(std::int64_t line, const std::string& fault,
                           const std::string& hint) const {
    refuse(fmt::format(", line {} {}", line, fault), hint);
  }
};

}  // namespace clsift::io
