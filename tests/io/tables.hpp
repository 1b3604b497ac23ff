// Checks of how a text table is read.
#pragma once

#include <doctest/doctest.h>

#include "files.hpp"
#include "support/targets.hpp"

namespace clsift::test {

using Names = std::vector<std::string>;

// With no `warning`, there must be none.
inline void reads(const std::string& text, const std::string& expected, const Names& names = {},
                  io::ReadOptions options = {}, const std::string& warning = "") {
  CAPTURE(text);
  std::string warnings;
  options.warn = [&](const std::string& message) { warnings += message; };
  io::Array table = {{}, Layout(DType::uint8, {0})};
  REQUIRE_NOTHROW(table = decode(text, options));
  CHECK(show(table) == expected);
  CHECK(table.column_names == names);
  CAPTURE(warnings);
  CHECK((warning.empty() ? warnings.empty() : warnings.find(warning) != std::string::npos));
}

inline void refused(const std::string& text, const std::string& words,
                    const io::ReadOptions& options = {}) {
  CAPTURE(text);
  check_refused([&] { decode(text, options); }, words);
}

}  // namespace clsift::test
