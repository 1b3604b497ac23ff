#include "io/table_writer.hpp"

#include <fmt/compile.h>

#include <array>
#include <cmath>
#include <utility>

#include "io/array.hpp"
#include "io/number.hpp"

namespace clsift::io {

// A spreadsheet would run a name that starts like a formula, and drop the zeros of "007".
std::string as_text_cell(std::string name) {
  const bool is_number = !is_missing(name) && parse_number<double>(name, true);
  if (is_number || name.find_first_of("=+-@\t\r") == 0) name.insert(0, 1, '\'');
  if (name.find_first_of(",;\t\"\r\n#") == std::string::npos) return name;
  std::string quoted = "\"";
  for (const char character : name) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + '"';
}

void TableWriter::header(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    start_cell();
    buffer_ += as_text_cell(name);
  }
  if (!names.empty()) end_line();
}

void TableWriter::cell(DType dtype, const void* values, std::int64_t index) {
  start_cell();
  visit_dtype(dtype, [&]<class T>(T) {
    const T value = static_cast<const T*>(values)[index];
    if (std::isnan(value)) {
      buffer_ += "NaN";
    } else {
      std::array<char, 32> digits{};
      buffer_.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), +value));
    }
  });
}

void TableWriter::end_line() {
  buffer_ += '\n';
  line_started_ = false;
}

void TableWriter::flush() {
  file_.write(buffer_);
  buffer_.clear();
}

void TableWriter::start_cell() {
  constexpr std::size_t kBufferBytes = 65536;
  if (buffer_.size() >= kBufferBytes) flush();
  if (std::exchange(line_started_, true)) buffer_ += separator_;
}

}  // namespace clsift::io
