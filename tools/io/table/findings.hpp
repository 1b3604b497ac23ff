// What reading a table has to tell the user: a fault that ends it, or doubts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace clsift::io {

// parse_table turns it into an Error, once it has looked for flags that cure it.
struct TableFault : std::runtime_error {
  enum class Kind {
    form,   // No data, or no such column.
    width,  // A line lacks a cell that is read.
    word,   // A cell is no number.
    type,   // It is one that the type cannot hold.
  };

  TableFault(Kind fault_kind, const std::string& message, std::string by_hand = "")
      : runtime_error(message), kind(fault_kind), advice(std::move(by_hand)) {}

  Kind kind;
  std::string advice;  // How to mend the file, if no flag helps.
  std::int64_t line{};
  std::size_t column{};
  std::string cell{};
  bool line_fits{};  // It has the table's width, so the cell is in its column.
};

// A warning, which is given only if the whole table is read.
struct Doubt {
  std::int64_t line{};  // 0 for none in particular.
  std::string what{};   // A clause, or words that start with "is" or "has" and describe the line.
  std::string flags{};  // What the user can do with them; those don't go with every file.
};

// Lines of one kind, for one warning about them all.
struct Tally {
  std::int64_t count = 0;
  std::int64_t first_line = 0;
  std::string first_cell{};

  void add(std::int64_t line, std::string_view cell = "", std::int64_t lines = 1) {
    if (count == 0) *this = {0, line, std::string(cell)};
    count += lines;
  }

  // To follow a description of the first.
  [[nodiscard]] std::string others() const {
    return count > 1 ? " (and " + std::to_string(count - 1) + " more like it)" : "";
  }
};

}  // namespace clsift::io
