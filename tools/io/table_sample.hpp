// The first lines of a table, cut at the separator that suits them best.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "io/lines.hpp"

namespace clsift::io {

struct TableSample {
  Separator separator{};
  std::vector<Line> lines{};  // Only those that hold text.
  std::size_t width{};        // The cells of most lines of numbers.
};

TableSample sample_table(std::string_view text);

// A number or a missing value, with a decimal point or comma.
bool is_value(std::string_view cell);

// A value that is not missing.
bool is_number(std::string_view cell);

// Beside decimal commas, the point of 1.234 may well separate thousands. `mark` starts as 0, and
// becomes the first that a cell has.
bool keeps_to_decimal_mark(std::string_view cell, char& mark);

}  // namespace clsift::io
