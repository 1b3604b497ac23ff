// What the user says of a table. What is left out is guessed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace clsift::io {

enum class EmptyRows { missing, skip };

// A character of 0 is not given.
struct TableFlags {
  char separator{};  // A space stands for any run of spaces and tabs.
  char decimal{};
  char thousands{};
  std::optional<char> comment{};             // What starts one; 0 for nothing.
  std::vector<std::string> missing{};        // More spellings of a missing value.
  bool any_missing{};                        // So is every cell that is no number.
  std::optional<std::int64_t> header{};      // The line of the names, from 1; 0 for none.
  std::optional<std::int64_t> first_line{};  // Of the data, from 1.
  std::optional<std::int64_t> last_line{};
  std::optional<EmptyRows> empty_rows{};
  std::string encoding{};

  bool operator==(const TableFlags&) const = default;
};

}  // namespace clsift::io
