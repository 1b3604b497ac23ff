// The first lines of a table, cut at the separator that suits them best, and what their cells are.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "io/table/flags.hpp"
#include "io/table/lines.hpp"
#include "io/table/notation.hpp"

namespace clsift::io {

using Columns = std::vector<std::size_t>;

struct TableSample {
  Dialect dialect{};
  Notation notation{};
  std::vector<Line> lines{};  // Only those that hold text.
  std::size_t width{};        // The cells of most lines of numbers.
  const char* null_name{};    // A cell "Null" with no line above it, which may be a name.

  [[nodiscard]] bool fits(const Line& line) const { return line.cells.size() == width; }

  // These forgive a mark that is out of place, so that reading the cell will report it.

  // A number or a missing value.
  [[nodiscard]] bool is_value(std::string_view cell) const;
  // A value that is not missing.
  [[nodiscard]] bool is_number(std::string_view cell) const;
  // A number, a date, or a bad one such as 1.2.3.
  [[nodiscard]] bool is_figure(std::string_view cell) const;
  // A figure, or what people write in place of one, such as "?".
  [[nodiscard]] bool looks_like_data(std::string_view cell) const;
  // Neither that nor a value, so it may be a name or a unit.
  [[nodiscard]] bool is_word(std::string_view cell) const;

  // The columns of figures, which may have a word here and there.
  [[nodiscard]] Columns data_columns() const;
  // The index of the first line that has figures, and no word, in those; else the lines' count.
  [[nodiscard]] std::size_t first_full_line() const;
};

// Of the lines from `start` on.
TableSample sample_table(std::string_view text, const TableFlags& flags, TextPosition start = {});

}  // namespace clsift::io
