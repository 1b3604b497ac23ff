// Works out, from its first lines, how a table was written.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/lines.hpp"
#include "io/read.hpp"

namespace clsift::io {

struct TableForm {
  Separator separator{};
  std::size_t width{};     // The cells of a line, without the one after a final separator.
  bool final_separator{};  // Lines may end with a separator.
  TextPosition body{};     // Past the title and the header.
  std::vector<std::string> names{};    // Of all columns; none without a header.
  std::vector<std::size_t> columns{};  // Those to read, in order.
  std::optional<std::size_t> time{};   // The column of --time, which is not among them.
};

TableForm find_table_form(std::string_view text, const std::string& name,
                          const ReadOptions& options);

}  // namespace clsift::io
