#include "io/table_writer.hpp"

#include <fmt/compile.h>

#include <array>
#include <cmath>
#include <utility>

#include "io/array.hpp"
#include "io/number.hpp"

namespace clsift::io {
namespace {

std::string quoted_if_holding(std::string text, std::string_view special) {
  if (text.find_first_of(special) == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char character : text) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + '"';
}

bool starts_like_formula(std::string_view text) { return text.find_first_of("=+-@\t\r") == 0; }

// Such as -0.5, or the clock -00:30.
bool is_signed_figure(std::string_view text) {
  return parse_number<double>(text, true) ||
         (text.find_first_of("+-") == 0 &&
          text.find_first_not_of("0123456789.,:' ", 1) == text.npos);
}

}  // namespace

// A spreadsheet would run a name that starts like a formula, and drop the zeros of "007".
std::string as_text_cell(std::string name) {
  const bool is_number = !is_missing(name) && parse_number<double>(name, true);
  if (is_number || starts_like_formula(name)) name.insert(0, 1, '\'');
  return quoted_if_holding(std::move(name), ",;\t\"\r\n#");
}

void TableWriter::header(const std::vector<std::string>& names) {
  for (const std::string& each : names) name(each);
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

void TableWriter::text(std::string text) {
  start_cell();
  if (starts_like_formula(text) && !is_signed_figure(text)) text.insert(0, 1, '\'');
  buffer_ += quoted_if_holding(std::move(text), separator_ == ',' ? ",\"\r\n#" : "\t\"\r\n#");
}

void TableWriter::name(const std::string& name) {
  start_cell();
  buffer_ += as_text_cell(name);
}

void TableWriter::end_line() {
  buffer_ += '\n';
  line_started_ = false;
}

void TableWriter::flush() {
  file_.write_text(buffer_);
  buffer_.clear();
}

void TableWriter::start_cell() {
  constexpr std::size_t kBufferBytes = 65536;
  if (buffer_.size() >= kBufferBytes) flush();
  if (std::exchange(line_started_, true)) buffer_ += separator_;
}

}  // namespace clsift::io
