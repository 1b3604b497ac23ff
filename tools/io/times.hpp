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
  // Those of the input's own columns of times, which text output then carries; else none.
  std::vector<std::string> names{};
  // From text.
  std::vector<std::string> cells{};
  std::vector<std::string> clocks{};  // If they have a column of their own.
  std::string format{};               // --time-format
  std::vector<std::int64_t> lines{};
  Notation notation{};
  char decimal_mark{};  // That the table's values have, where it could be either.
  // From a binary file.
  Memory memory{};
  std::optional<Layout> layout{};

  [[nodiscard]] std::int64_t size() const { return layout ? layout->size() : std::ssize(cells); }
  [[nodiscard]] std::string text(std::int64_t index) const;
  // Of times from text.
  [[nodiscard]] bool is_missing(std::int64_t index) const;
  // Throws "FILE, line N: the time "text" `why`".
  [[noreturn]] void refuse(std::int64_t index, const std::string& why) const;
};

// A list of numbers in any format, or text with a date on each line.
Times read_times(const std::string& path, const ReadOptions& of_input);

}  // namespace clsift::io
