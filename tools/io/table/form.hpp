// Works out, from the flags and its first lines, where a table's names and values are.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read.hpp"
#include "io/table/findings.hpp"
#include "io/table/names.hpp"

namespace clsift::io {

struct TableForm {
  TableSample sample{};    // Its width leaves out the cell after a final separator.
  bool final_separator{};  // Lines may end with a separator.
  Header header{};
  TextPosition body{};                // Past the title, the header and the units.
  Columns columns{};                  // Those to read, in order.
  std::optional<std::size_t> time{};  // The column of --time, which is not among them.
  std::vector<Doubt> doubts{};

  // Empty if it has none.
  [[nodiscard]] std::string name_of(std::size_t column) const {
    return column < header.names.size() ? header.names[column] : "";
  }
};

// Throws TableFault.
TableForm find_table_form(std::string_view text, const std::string& name,
                          const ReadOptions& options);

}  // namespace clsift::io
