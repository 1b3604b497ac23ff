// Writes CSV and TSV.
#pragma once

#include <clsift/array.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "io/output_file.hpp"

namespace clsift::io {

// `name` as a cell that a spreadsheet shows as text.
std::string as_text_cell(std::string name);

class TableWriter {
 public:
  TableWriter(OutputFile& file, char separator) : file_(file), separator_(separator) {}

  // A line of names that a spreadsheet shows as text; no line for no names.
  void header(const std::vector<std::string>& names);
  // Element `index` of `values`, with the fewest digits that read back exactly as that type.
  void cell(DType dtype, const void* values, std::int64_t index);
  // As it is, but for the quotes that it needs, and a ' before what could run as a formula.
  void text(std::string text);
  // As in a header.
  void name(const std::string& name);
  void end_line();
  // Writes what is still buffered.
  void flush();

 private:
  void start_cell();

  OutputFile& file_;
  char separator_;
  bool line_started_ = false;
  std::string buffer_;
};

}  // namespace clsift::io
