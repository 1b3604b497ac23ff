// The times of a signal's samples, as a file holds them.
#pragma once

#include <clsift/array.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/memory.hpp"
#include "io/table/notation.hpp"

namespace clsift::io {

struct ReadOptions;

struct Times {
  std::string file{};
  bool is_column{};    // Of the input's own table, which text output then carries.
  std::string name{};  // Of that column.
  // From text.
  std::vector<std::string> cells{};
  std::vector<std::int64_t> lines{};
  Notation notation{};
  char decimal_mark{};  // That the table's values have, where it could be either.
  // From a binary file.
  Memory memory{};
  std::optional<Layout> layout{};

  [[nodiscard]] std::int64_t size() const { return layout ? layout->size() : std::ssize(cells); }
  [[nodiscard]] std::string text(std::int64_t index) const;
  // Throws "FILE, line N: the time "text" `why`".
  [[noreturn]] void refuse(std::int64_t index, const std::string& why) const;
};

// A list of numbers in any format, or text with a date on each line.
Times read_times(const std::string& path, const ReadOptions& of_input);

}  // namespace clsift::io
