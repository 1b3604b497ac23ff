// The names of a table's columns, and the lines that may hold them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/table/sample.hpp"

namespace clsift::io {

using Names = std::vector<std::string>;

struct Header {
  Names names{};
  std::int64_t line{};  // 0 for no header.
  TextPosition next{};
};

// Without the empty names past the table's width.
Header header_of(const Line& line, std::size_t width);

struct Choice {
  Columns columns{};
  std::optional<std::string> unknown{};  // The first word that is no column; the search ends there.
};

// A name goes before a number, and the first of equal names before the others. Last comes a name
// in another letter case, if `any_case` and only one column has it. `wanted` has been cut at every
// comma, so several of its words may be one name.
Choice find_columns(const Names& wanted, const Names& names, std::size_t width, bool any_case);

// The ways to take a line, or a comment, as names. As in "# t, flux" over columns with spaces, a
// mark may lead it, and then any separator that gives the table's width will do.
std::vector<Header> readings_of(std::string_view text, const Sample& sample, TextPosition start);

// Those of all lines above the data, the likeliest first: lines of the table's width, then
// comments of that width, then lines of another; and of each kind, the nearest to the data.
std::vector<Header> possible_headers(std::string_view text, const Sample& sample);

}  // namespace clsift::io
