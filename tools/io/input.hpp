// The inputs of the operations: which axis a file's rows lie along, and what type they need.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "io/read.hpp"

namespace clsift::io {

struct Signals {
  Array array;
  int axis{};               // Not negative.
  std::vector<int> axes{};  // Likewise, where a row lies along several; `axis` is then the first.
};

// The input of every operation but match. Without `axis`, rows lie along the last axis of a binary
// file and down the columns of a table. A table of one line or one column becomes one signal.
Signals read_signals(const std::string& path, std::optional<int> axis, const ReadOptions& options);

// The same for --axes.
Signals read_whole_rows(const std::string& path, const std::vector<int>& axes,
                        const ReadOptions& options);

// `axes` counted from the start. It refuses any that `name` lacks, or that comes twice.
std::vector<int> checked_axes(const std::vector<int>& axes, const Layout& layout,
                              const std::string& name);

// The rows and the queries of match, as uint32 [count][values]; `axis` is that of the values. The
// options for raw files go with the rows. Queries that lack the chosen columns are read whole.
std::pair<Array, Array> read_rows_and_queries(const std::string& rows_path,
                                              const std::string& queries_path,
                                              std::optional<int> axis, const ReadOptions& options);

// The file of `flag`, such as --above-file, which must hold one value for each row of `signals`.
Array read_row_values(const std::string& flag, const std::string& path, const Signals& signals,
                      const ReadOptions& options);

// Writes 0 or 1 for each of `values`, in C order. `name` is for messages.
void copy_flags(const Array& values, const std::string& name, std::uint8_t* flags);

// The names of the rows, if those are a table's named columns; else none.
std::vector<std::string> row_names(const Signals& signals);

// The first sample of each row.
Layout row_starts(const Signals& signals);

// The shape of a result for each row.
Extents row_shape(const Signals& signals);

}  // namespace clsift::io
