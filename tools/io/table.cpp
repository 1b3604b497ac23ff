#include "io/table.hpp"

#include <fmt/format.h>

#include <limits>
#include <utility>

#include "io/calendar.hpp"
#include "io/errors.hpp"
#include "io/number.hpp"
#include "io/table_form.hpp"
#include "io/table_sample.hpp"

namespace clsift::io {
namespace {

// Lines of one kind, for one warning about them all.
struct Tally {
  std::int64_t count = 0;
  std::int64_t first_line = 0;

  void add(std::int64_t line, std::int64_t lines = 1) {
    if (count == 0) first_line = line;
    count += lines;
  }
};

class TableReader {
 public:
  TableReader(std::string_view text, const std::string& name, const ReadOptions& options)
      : text_(text),
        name_(name),
        options_(options),
        form_(find_table_form(text, name, options)),
        dtype_(options.dtype ? options.dtype->dtype : options.text_dtype) {}

  Array read() {
    LineReader reader(text_, form_.separator, form_.body);
    for (Line line; reader.read(line);) take(line);
    warn(missing_, "is read as missing samples (NaN)");
    if (form_.width > 1) warn(gap_, "at the end of the table is ignored");
    Array table = {Memory(std::move(values_)), Layout(dtype_, {rows_, form_.columns.size()}), true};
    if (!form_.names.empty()) {
      for (const std::size_t column : form_.columns) {
        table.column_names.push_back(form_.names[column]);
      }
    }
    if (form_.time) {
      times_.decimal_comma = form_.separator == Separator::semicolon;
      times_.decimal_mark = decimal_mark_;
      if (!form_.names.empty()) times_.name = form_.names[*form_.time];
      table.times = std::make_shared<Times>(std::move(times_));
    }
    return table;
  }

 private:
  void take(Line& line) {
    const bool is_quoted_gap = form_.separator == Separator::none && !line.cells.empty();
    if (!line.has_text() && !is_quoted_gap) {
      // A gap counts only once data follows it.
      const bool inside = rows_ > 0 || !form_.names.empty();
      if (line.cells.size() >= form_.width || (form_.width == 1 && inside)) gap_.add(line.number);
      return;
    }
    if (gap_.count > 0) fill_gap();
    if (form_.final_separator && line.cells.size() == form_.width + 1 &&
        line.cells.back().empty()) {
      line.cells.pop_back();
    }
    if (line.cells.size() != form_.width) refuse_width(line);
    append(line);
  }

  void fill_gap() {
    const Line empty = {std::vector<std::string_view>(form_.width), gap_.first_line};
    for (std::int64_t i = 0; i < gap_.count; ++i) append(empty);
    missing_.add(gap_.first_line, gap_.count);
    gap_ = {};
  }

  void append(const Line& line) {
    const bool decimal_comma = form_.separator == Separator::semicolon;
    visit_dtype(dtype_, [&]<class T>(T) {
      for (const std::size_t column : form_.columns) {
        const std::optional<T> value = parse_number<T>(line.cells[column], decimal_comma);
        if (!value) refuse_cell(line, column);
        values_.append(reinterpret_cast<const char*>(&*value), sizeof(T));
        if (options_.on_cell) options_.on_cell(line.cells[column], line.number);
      }
    });
    if (decimal_comma) check_decimal_marks(line);
    if (form_.time) {
      times_.cells.push_back(without_doubled_quotes(line.cells[*form_.time]));
      times_.lines.push_back(line.number);
    }
    ++rows_;
  }

  void check_decimal_marks(const Line& line) {
    for (const std::size_t column : form_.columns) {
      if (keeps_to_decimal_mark(line.cells[column], decimal_mark_)) continue;
      refuse(line, column,
             fmt::format("has another decimal mark than the '{}' before it; use one mark, and "
                         "no thousands separators",
                         decimal_mark_));
    }
  }

  void warn(const Tally& rows, std::string_view fate) const {
    if (rows.count == 0) return;
    options_.warn(
        fmt::format("{}, line {}: an empty row {}{}", name_, rows.first_line, fate,
                    rows.count > 1 ? fmt::format(", as are {} more", rows.count - 1) : ""));
  }

  [[noreturn]] void refuse(const Line& line, std::size_t column, std::string_view why) const {
    const bool named = column < form_.names.size() && !form_.names[column].empty();
    bad_input(fmt::format("{}, line {}, column {}{}: {} {}", name_, line.number, column + 1,
                          named ? " (" + quote(form_.names[column]) + ")" : "",
                          quote(line.cells[column]), why));
  }

  [[noreturn]] void refuse_width(const Line& line) const {
    const std::size_t count = line.cells.size();
    refuse(line, std::min(count - 1, form_.width),
           fmt::format("is in a line of {} cell{}, but the table has {} column{}", count,
                       count == 1 ? "" : "s", form_.width, form_.width == 1 ? "" : "s"));
  }

  [[noreturn]] void refuse_cell(const Line& line, std::size_t column) const {
    const std::string_view cell = line.cells[column];
    if (cell.find(',') != std::string_view::npos && is_value(cell) &&
        form_.separator != Separator::semicolon) {
      refuse(line, column, "is not a number; decimal commas need semicolons between the cells");
    }
    if (!is_value(cell))
      refuse(line, column, "is not a number" + advice(line) + advice_on_dates(cell, column));
    refuse(line, column, visit_dtype(dtype_, [&]<class T>(T) {
             return fmt::format("is not a {}number from {} to {} ({})",
                                std::is_integral_v<T> ? "whole " : "",
                                +std::numeric_limits<T>::lowest(), +std::numeric_limits<T>::max(),
                                dtype_name(dtype_));
           }));
  }

  [[nodiscard]] std::string advice(const Line& line) const {
    std::vector<std::size_t> numeric;
    for (std::size_t column = 0; column < form_.width && numeric.size() < 16; ++column) {
      if (is_value(line.cells[column])) numeric.push_back(column);
    }
    const std::string missing = "; a missing value is empty, NaN or NA";
    if (numeric.empty()) return missing;
    return fmt::format("{}, and --columns picks the columns to read, such as --columns {}", missing,
                       fmt::join(numeric, ","));
  }

  [[nodiscard]] std::string advice_on_dates(std::string_view cell, std::size_t column) const {
    if (form_.time || !starts_with_date(cell)) return "";
    return fmt::format("; filter, detect and outliers take times with --time {}", column);
  }

  std::string_view text_;
  const std::string& name_;
  const ReadOptions& options_;
  TableForm form_;
  DType dtype_;
  std::string values_;
  Times times_{.file = name_, .is_column = true};
  std::int64_t rows_ = 0;
  char decimal_mark_ = 0;
  Tally gap_;      // The empty rows since the last one with data.
  Tally missing_;  // The empty rows that became NaN.
};

}  // namespace

Array parse_table(std::string_view text, const std::string& name, const ReadOptions& options) {
  return TableReader(without_byte_order_mark(text), name, options).read();
}

}  // namespace clsift::io
