// Works out, from the flags and its first lines, where a table's names and values are.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>

#include "io/table/names.hpp"
#include "io/table/source.hpp"

namespace clsift::io {

struct Form {
  Sample sample{};
  Header header{};
  TextPosition body{};  // Past the title, the header and the units.
  Columns columns{};    // Those to read, in order.
  Columns times{};      // Those of --time, which are not among them: none, one, or date and clock.

  // The sample's lines from the body's start on.
  [[nodiscard]] std::span<const Line> first_rows() const {
    const auto is_above = [&](const Line& line) { return line.start.line < body.line; };
    return {std::ranges::partition_point(sample.lines, is_above), sample.lines.end()};
  }

  // Empty if it has none.
  [[nodiscard]] std::string name_of(std::size_t column) const {
    return column < header.names.size() ? header.names[column] : "";
  }
};

Form find_form(const Source& source);

}  // namespace clsift::io
