#include "io/table/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "io/errors.hpp"
#include "io/table/form.hpp"
#include "io/table/suspicions.hpp"

namespace clsift::io {
namespace {

using Kind = TableFault::Kind;

class TableReader {
 public:
  TableReader(std::string_view text, const std::string& name, const ReadOptions& options)
      : text_(text),
        name_(name),
        options_(options),
        form_(find_table_form(text, name, options)),
        suspicions_(form_, options),
        dtype_(options.dtype ? options.dtype->dtype : options.text_dtype),
        width_(form_.sample.width),
        needed_(std::max(std::ranges::max(form_.columns), form_.time.value_or(0)) + 1),
        expected_(options.columns.empty() ? width_ : std::max(width_, form_.header.names.size())) {}

  Reading read() {
    LineReader reader(text_, form_.sample.dialect, form_.body);
    for (Line line; reader.read_with_comments(line);) {
      line.is_comment ? suspicions_.see_comment(line) : take(line);
    }
    Array table = {Memory(std::move(values_)), Layout(dtype_, {rows_, form_.columns.size()}), true};
    if (!form_.header.names.empty()) {
      for (const std::size_t column : form_.columns)
        table.column_names.push_back(form_.name_of(column));
    }
    if (form_.time) {
      times_.notation = notation_;
      times_.decimal_mark = decimal_mark_;
      times_.name = form_.name_of(*form_.time);
      table.times = std::make_shared<Times>(std::move(times_));
    }
    return {table, doubts()};
  }

 private:
  void take(Line& line) {
    const bool is_quoted_gap =
        form_.sample.dialect.separator == Separator::none && !line.cells.empty();
    if (!line.has_text() && !is_quoted_gap) {
      // A gap counts only once data follows it.
      const bool inside = rows_ > 0 || !form_.header.names.empty();
      if (line.cells.size() >= width_ || (width_ == 1 && inside)) gap_.add(line.start.line);
      return;
    }
    if (gap_.count > 0) fill_gap();
    if (form_.final_separator && line.cells.size() == width_ + 1 && line.cells.back().empty())
      line.cells.pop_back();
    if (line.cells.size() != width_ || width_ < needed_) mend_width(line);
    append(line);
    suspicions_.see_row(line);
  }

  void mend_width(Line& line) {
    const std::size_t count = line.cells.size();
    // A run of tabs may hide an empty cell.
    const bool may_have_shifted =
        form_.sample.dialect.separator == Separator::spaces && options_.table.separator == 0 &&
        text_.substr(0, line.next.offset).find('\t', line.start.offset) != std::string_view::npos;
    if (may_have_shifted || (count < needed_ && !options_.table.any_missing))
      refuse(Kind::width, line, count - 1,
             fmt::format("is in a line of {} cell{}, but the table has {} columns", count,
                         count == 1 ? "" : "s", std::max(width_, needed_)),
             needed_ > width_
                 ? "most lines lack that column, so check its name, or give --columns its number"
                 : "complete or delete each such line");
    if (count > expected_) longer_.add(line.start.line, line.cells[expected_]);
    if (count >= needed_) {
      if (count < width_) shorter_.add(line.start.line);
      return;
    }
    forgiven_.add(line.start.line, "", std::ranges::count_if(form_.columns, [&](auto column) {
                    return column >= count;
                  }));
    line.cells.resize(needed_);
  }

  void fill_gap() {
    const Line empty = {std::vector<std::string_view>(needed_), {.line = gap_.first_line}};
    for (std::int64_t i = 0; i < gap_.count; ++i) append(empty);
    empty_rows_.add(gap_.first_line, "", gap_.count);
    gap_ = {};
  }

  void append(const Line& line) {
    visit_dtype(dtype_, [&]<class T>(T) {
      for (const std::size_t column : form_.columns) {
        const T value = value_of<T>(line, column);
        values_.append(reinterpret_cast<const char*>(&value), sizeof(T));
      }
    });
    if (form_.time) {
      times_.cells.push_back(without_doubled_quotes(line.cells[*form_.time]));
      times_.lines.push_back(line.start.line);
    }
    ++rows_;
  }

  template <class T>
  T value_of(const Line& line, std::size_t column) {
    const std::string_view cell = line.cells[column];
    std::optional<std::string_view> text = notation_.plain(cell, buffer_);
    std::optional<T> value = text ? parse_number<T>(*text, false) : std::nullopt;
    if (!value && !(text && spells_number(*text))) {
      if (!options_.table.any_missing)
        refuse(Kind::word, line, column, "is not a number",
               "a cell holds one number with no unit, or is empty, NaN or NA");
      forgiven_.add(line.start.line, cell);
      value = parse_number<T>(text.emplace(), false);
    }
    if (!value)
      refuse(Kind::type, line, column,
             fmt::format("is not a {}number from {} to {} ({})",
                         std::is_integral_v<T> ? "whole " : "", +std::numeric_limits<T>::lowest(),
                         +std::numeric_limits<T>::max(), dtype_name(dtype_)),
             "change or delete each such line");
    if (notation_.takes_either_mark() && !text->empty() &&
        !keeps_to_decimal_mark(cell, decimal_mark_))
      refuse(Kind::word, line, column,
             fmt::format("has another decimal mark than the '{}' before it", decimal_mark_),
             "use one mark");
    if (options_.on_cell) options_.on_cell(*text, line.start.line);
    return *value;
  }

  [[nodiscard]] std::vector<Doubt> doubts() const {
    std::vector<Doubt> doubts = form_.doubts;
    const auto add = [&](const Tally& tally, const std::string& what,
                         const std::string& flags = "") {
      if (tally.count > 0) doubts.push_back({tally.first_line, what + tally.others(), flags});
    };
    const bool is_under_header = form_.header.next.line == empty_rows_.first_line;
    add(empty_rows_, "an empty row is read as missing samples (NaN)",
        is_under_header ? fmt::format("--header {} skips it", form_.header.line) : "");
    if (width_ > 1) add(gap_, "an empty row at the end of the table is ignored");
    const bool may_be_cut = form_.sample.dialect.separator == Separator::comma &&
                            form_.sample.is_number(longer_.first_cell);
    add(longer_,
        fmt::format("the cells past the table's {} are ignored, from {} on", expected_,
                    quote(longer_.first_cell)),
        may_be_cut ? "a number that holds a comma needs quotes, and --thousands or --decimal" : "");
    add(shorter_,
        fmt::format("has fewer than the table's {} cells, and is read from the left", width_));
    if (forgiven_.count > 0)
      doubts.push_back(
          {0, fmt::format("--missing any took {} cell{} as missing, the first {} in line {}",
                          forgiven_.count, forgiven_.count == 1 ? "" : "s",
                          quote(forgiven_.first_cell), forgiven_.first_line)});
    for (Doubt& doubt : suspicions_.doubts()) doubts.push_back(std::move(doubt));
    return doubts;
  }

  [[noreturn]] void refuse(Kind kind, const Line& line, std::size_t column, std::string_view why,
                           const std::string& advice) const {
    const std::string name = form_.name_of(column);
    TableFault fault(
        kind,
        fmt::format("{}, line {}, column {}{}: {} {}", name_, line.start.line, column + 1,
                    name.empty() ? "" : " (" + quote(name) + ")", quote(line.cells[column]), why),
        advice);
    fault.line = line.start.line;
    fault.column = column;
    fault.line_fits = line.cells.size() == width_;
    fault.cell = line.cells[column];
    throw TableFault(std::move(fault));
  }

  std::string_view text_;
  const std::string& name_;
  const ReadOptions& options_;
  TableForm form_;
  const Notation& notation_ = form_.sample.notation;
  Suspicions suspicions_;
  DType dtype_;
  std::size_t width_;
  std::size_t needed_;    // The cells up to the last that is read.
  std::size_t expected_;  // Those that a line may have without a warning.
  std::string values_;
  std::string buffer_;
  Times times_{.file = name_, .is_column = true};
  std::int64_t rows_ = 0;
  char decimal_mark_ = 0;
  Tally gap_;         // The empty rows since the last one with data.
  Tally empty_rows_;  // Those that became NaN.
  Tally longer_;
  Tally shorter_;
  Tally forgiven_;  // The cells that --missing any took.
};

}  // namespace

Reading read_table(std::string_view text, const std::string& name, const ReadOptions& options) {
  return TableReader(text, name, options).read();
}

}  // namespace clsift::io
