// The table that is being read, and how it is refused.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "io/errors.hpp"
#include "io/read.hpp"
#include "io/table/lines.hpp"

namespace clsift::io {

inline constexpr const char* kEncodingHint =
    "if the file is not UTF-8, give its --encoding, such as latin1";

struct Source {
  std::string_view text;  // Up to the last line of --lines.
  const std::string& name;
  const ReadOptions& options;

  [[nodiscard]] std::string_view text_of(const Line& line) const {
    return text.substr(line.start.offset, line.next.offset - line.start.offset);
  }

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
