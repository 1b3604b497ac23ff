// The first lines of a table, cut at the separator that suits them best, and what their cells are.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "io/table/flags.hpp"
#include "io/table/lines.hpp"
#include "io/table/notation.hpp"

namespace clsift::io {

using Columns = std::vector<std::size_t>;

struct Sample {
  Dialect dialect{};
  Notation notation{};        // It forgives a wrong decimal mark, which reading the cell reports.
  std::vector<Line> lines{};  // Only those that hold text.
  std::size_t width{};        // The cells of most lines of numbers, less one for a final separator.
  bool has_final_separator{};
  std::vector<bool> has_figures{};  // For each column: whether it mostly holds those.

  [[nodiscard]] bool fits(const Line& line) const {
    return line.cells.size() == width ||
           (has_final_separator && line.cells.size() == width + 1 && line.cells.back().empty());
  }
  [[nodiscard]] bool is_data(std::size_t column) const {
    return column < has_figures.size() && has_figures[column];
  }

  // Takes what follows a final separator for a column after all. False if there is none.
  bool keep_empty_column() {
    width += has_final_separator ? 1 : 0;
    return std::exchange(has_final_separator, false);
  }

  // A number or a missing value.
  [[nodiscard]] bool is_value(std::string_view cell) const;
  [[nodiscard]] bool is_number(std::string_view cell) const;
  // A number, a date or a clock, or a bad number such as 1.2.3.
  [[nodiscard]] bool is_figure(std::string_view cell) const;
  // No value, no figure, and no placeholder such as "?". So it may be a name or a unit.
  [[nodiscard]] bool is_word(std::string_view cell) const;

  // Whether the line has such a cell in a column of data.
  [[nodiscard]] bool has_figure(const Line& line) const;
  [[nodiscard]] bool has_word(const Line& line) const;
  [[nodiscard]] bool is_full(const Line& line) const {
    return fits(line) && has_figure(line) && !has_word(line);
  }
  // The lines' count if there is none.
  [[nodiscard]] std::size_t first_full_line() const;
  // How many of the line's separators could be marks within numbers, as in 1,200. With
  // `or_decimal`, the comma of 1,5 counts too.
  [[nodiscard]] std::size_t possible_marks(const Line& line, bool or_decimal) const;
};

// Of the lines from `start` on.
Sample sample_table(std::string_view text, const TableFlags& flags, TextPosition start);

// The lines and comments with text above line `end`. Of very many, only the first and the last.
std::vector<Line> lines_above(std::string_view text, Dialect dialect, std::int64_t end);

}  // namespace clsift::io
