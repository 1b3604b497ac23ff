// Reads an array from a .npy, raw or text file.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/array.hpp"
#include "io/dtype.hpp"
#include "io/table/flags.hpp"

namespace clsift::io {

struct ReadOptions {
  std::optional<StoredType> dtype{};      // --dtype
  std::optional<Extents> shape{};         // --shape, which makes the file raw; one length may be -1
  std::optional<std::uint64_t> offset{};  // --offset
  std::vector<std::string> columns{};     // --columns, cut at every comma
  std::optional<std::string> time_column{};  // --time
  std::string time_format{};                 // --time-format
  TableFlags table{};
  bool takes_times{};       // The command has --time, so a message may advise it.
  bool has_span{};          // Then a sample with no time changes no window.
  bool is_second_file{};    // The flags were meant for another file, so no message advises them.
  bool columns_optional{};  // A file that lacks one of `columns` is read whole.
  DType text_dtype = DType::float64;  // The type of a table, without `dtype`.
  bool refuses_rounding{};            // Of a table's integers past 2^53, rather than warn of it.
  std::function<void(const std::string&)> warn = [](const std::string&) {};
  // Optional: hears the text of each value of a table, in C order, as Notation::plain gives it.
  std::function<void(std::string_view cell, std::int64_t line)> on_cell{};
};

// The file in UTF-8. Refuses one that is no text.
Memory text_of_table(const Memory& file, const std::string& name, const ReadOptions& options);

// For a file such as that of --above-file, beside an input that is read with `options`.
ReadOptions for_second_file(const ReadOptions& options);

// Bad input throws Error with Status::invalid_argument. `path` may be a pipe, and "-" is standard
// input. A table always has two dimensions.
Array read_array(const std::string& path, const ReadOptions& options = {});

// The same for a file's bytes; `name` is for messages.
Array decode_array(const Memory& file, const std::string& name, const ReadOptions& options = {});

}  // namespace clsift::io
