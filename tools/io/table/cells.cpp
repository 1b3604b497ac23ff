#include "io/table/cells.hpp"

#include <algorithm>
#include <limits>

#include "io/dates.hpp"

namespace clsift::io {
namespace {

// Of a number with one mark: whether that may separate thousands.
bool could_be_grouped(std::string_view number) {
  const auto first = std::ranges::find_if(number, is_digit);
  const auto mark = std::find_if_not(first, number.end(), is_digit);
  if (mark == number.end() || *first == '0' || mark - first > 3) return false;
  const auto end = std::find_if_not(mark + 1, number.end(), is_digit);
  return (*mark == '.' || *mark == ',') && end - mark == 4 &&
         std::none_of(end, number.end(), is_digit);
}

// Some row has a number such as 0.5 or 0,5. One such as 04.03 may be a day and a month.
bool shows_decimal_mark(const Form& form, char mark) {
  const auto shows_it = [&](std::string_view cell) {
    const bool may_be_day = mark == '.' && cell.size() == 5 && cell[2] == '.';
    return first_mark(cell) == mark && is_digit(cell.back()) && form.sample.is_number(cell) &&
           !could_be_grouped(cell) && !may_be_day;
  };
  return std::ranges::any_of(
      form.first_rows(), [&](const Line& row) { return std::ranges::any_of(row.cells, shows_it); });
}

// A cell such as 1,234.5 or "2,5" can be read in only one way, which then holds for all.
TableFlags with_evident_marks(TableFlags flags, const Form& form) {
  const Separator separator = form.sample.dialect.separator;
  // There a comma or a space may as well start another cell.
  if (separator == Separator::none || separator == Separator::spaces) return flags;
  if (flags.decimal != 0 || flags.thousands != 0) return flags;
  bool has_commas = false;
  for (const Line& row : form.first_rows()) {
    for (const std::size_t column : form.columns) {
      const std::string_view cell = row.cell(column);
      if (flags.thousands == 0 && !form.sample.is_value(cell))
        flags.thousands = possible_thousands_mark(cell);
      has_commas |= first_mark(cell) == ',' && form.sample.is_number(cell);
    }
    has_commas |= !form.times.empty() && first_mark(row.cell(form.times[0])) == ',';
  }
  if (!has_commas || separator == Separator::semicolon || flags.thousands == ',') return flags;
  const bool shows_comma = shows_decimal_mark(form, ','),
             shows_point = shows_decimal_mark(form, '.');
  if (shows_comma && !shows_point) flags.decimal = ',';
  if (shows_point && !shows_comma && flags.thousands == 0) flags.thousands = ',';
  return flags;
}

std::string either_mark(char mark) {
  return fmt::format("say what its mark is with --thousands {0} or --decimal {0}", mark);
}

}  // namespace

Cells::Cells(const Source& source, const Form& form)
    : source_(source),
      form_(form),
      flags_(with_evident_marks(source.options.table, form)),
      notation_(flags_, sample_.dialect.separator == Separator::semicolon),
      dtype_(source.options.dtype ? source.options.dtype->dtype : source.options.text_dtype),
      columns_(form.columns.size()),
      is_mark_settled_(flags_.decimal != 0 || flags_.thousands == '.' || flags_.thousands == ',') {}

void Cells::append(const Line& row) {
  visit_dtype(dtype_, [&]<class T>(T) {
    for (std::size_t index = 0; index < columns_.size(); ++index) {
      const T value = value_of<T>(row, index);
      values_.append(reinterpret_cast<const char*>(&value), sizeof(T));
    }
  });
  if (!form_.times.empty()) {
    times_.cells.push_back(without_doubled_quotes(row.cell(form_.times[0])));
    if (form_.times.size() > 1)
      times_.clocks.push_back(without_doubled_quotes(row.cell(form_.times[1])));
    times_.lines.push_back(row.start.line);
  }
  ++rows_;
  last_line_ = row.next.line - 1;
}

template <class T>
T Cells::value_of(const Line& row, std::size_t index) {
  const std::size_t column = form_.columns[index];
  const Place place = {row.start.line, row.cell(column)};
  // Most cells are as C writes them, and need no closer look.
  if (notation_.takes_c_numbers() && !place.cell.empty() && is_digit(place.cell.back())) {
    if (const auto value = parse_number<T>(place.cell, false)) {
      note_number(row, index);
      if (source_.options.on_cell) source_.options.on_cell(place.cell, place.line);
      return *value;
    }
  }
  std::optional<std::string_view> text = notation_.plain(place.cell, buffer_);
  std::optional<T> value = text ? parse_number<T>(*text, false) : std::nullopt;
  const bool is_lacking = column >= row.cells.size() && row.has_text();
  if (is_lacking || (!value && !(text && spells_number(*text)))) {
    // Not even --missing any takes a number with a mark that nobody has explained.
    const bool has_open_mark =
        source_.options.table.decimal == 0 && source_.options.table.thousands == 0 &&
        (sample_.is_number(place.cell) || possible_thousands_mark(place.cell) != 0);
    if (!flags_.any_missing || has_open_mark)
      refuse(place, column, "is not a number", hint_for_word(row, column));
    if (forgiven_++ == 0) first_forgiven_ = place;
    value = parse_number<T>(text.emplace(), false);
  }
  if (!value)
    refuse(place, column,
           fmt::format("is not a {}number from {} to {} ({})",
                       std::is_integral_v<T> ? "whole " : "", +std::numeric_limits<T>::lowest(),
                       +std::numeric_limits<T>::max(), dtype_name(dtype_)),
           source_.options.dtype ? "--dtype sets the type" : "");
  if (!text->empty()) note_number(row, index);
  if (source_.options.on_cell) source_.options.on_cell(*text, place.line);
  return *value;
}

void Cells::note_number(const Line& row, std::size_t index) {
  const std::size_t column = form_.columns[index];
  const Place place = {row.start.line, row.cells[column]};
  Column& seen = columns_[index];
  const std::string_view unit = unit_of(place.cell);
  // NaN and inf have no unit.
  if (unit.empty() && std::ranges::none_of(place.cell, is_digit)) return;
  if (!seen.unit) seen.unit = unit;
  if (unit != *seen.unit)
    refuse(place, column, "differs from the numbers above it in its currency sign or %",
           "a column may have one such sign, in all its cells");
  if (notation_.takes_either_mark() && !keeps_to_decimal_mark(place.cell, decimal_mark_))
    refuse(place, column,
           fmt::format("has another decimal mark than the '{}' before it", decimal_mark_),
           "if one separates thousands, give --thousands . or --thousands ,");
  if (is_mark_settled_) return;
  if (first_mark(place.cell) == 0) {
    seen.has_small_whole = seen.has_small_whole || std::ranges::count_if(place.cell, is_digit) <= 3;
  } else if (!could_be_grouped(place.cell)) {
    is_mark_settled_ = true;
  } else if (seen.grouped.line == 0) {
    seen.grouped = place;
  }
}

void Cells::check_marks() const {
  for (std::size_t index = 0; index < columns_.size() && !is_mark_settled_; ++index) {
    const Column& seen = columns_[index];
    const char mark = first_mark(seen.grouped.cell);
    // Three decimals in every cell are common, but not with points among semicolons.
    const bool is_odd = seen.has_small_whole || (mark == '.' && notation_.takes_either_mark());
    if (mark == 0 || !is_odd) continue;
    if (shows_decimal_mark(form_, mark)) return;
    refuse(seen.grouped, form_.columns[index], "may have a decimal mark or one of thousands",
           either_mark(mark));
  }
}

void Cells::check_dates() const {
  const ReadOptions& options = source_.options;
  if (!options.columns.empty() || options.is_second_file || columns_.size() < 2 || rows_ < 2)
    return;
  const auto rows = form_.first_rows();
  for (const std::size_t column : form_.columns) {
    const auto has_date = [&](const Line& row) {
      return row.start.line > last_line_ || is_compact_date(row.cell(column));
    };
    if (rows.empty() || !std::ranges::all_of(rows, has_date)) continue;
    refuse({rows[0].start.line, rows[0].cell(column)}, column,
           "looks like a date, as does the rest of its column",
           fmt::format("{}--time {} carries dates through, and --columns picks the values to read",
                       options.takes_times ? "" : "in filter, detect and outliers ", column));
  }
}

Array Cells::finish() {
  check_marks();
  check_dates();
  if (forgiven_ > 0)
    source_.options.warn(fmt::format(
        "{}: --missing any took {} cell{} as missing, the first {} in line {}", source_.name,
        forgiven_, forgiven_ == 1 ? "" : "s", quote(first_forgiven_.cell), first_forgiven_.line));
  Array table = {Memory(std::move(values_)), Layout(dtype_, {rows_, columns_.size()}), true};
  if (!form_.header.names.empty()) {
    for (const std::size_t column : form_.columns)
      table.column_names.push_back(form_.name_of(column));
  }
  if (form_.times.empty()) return table;
  times_.file = source_.name;
  times_.format = source_.options.time_format;
  times_.notation = notation_;
  times_.decimal_mark = decimal_mark_;
  for (const std::size_t column : form_.times) times_.names.push_back(form_.name_of(column));
  table.times = std::make_shared<Times>(std::move(times_));
  return table;
}

std::string Cells::lines_without(const Line& line) const {
  Names ranges;
  const auto text = [](std::optional<std::int64_t> end) { return end ? std::to_string(*end) : ""; };
  if (rows_ > 0) ranges.push_back(text(flags_.first_line) + ':' + text(last_line_));
  LineReader reader(source_.text, sample_.dialect, line.next);
  for (Line below; reader.read(below);) {
    if (!sample_.is_full(below)) continue;
    ranges.push_back(text(below.start.line) + ':' + text(flags_.last_line));
    break;
  }
  if (ranges.empty()) return "--lines says where the data is";
  return fmt::format("if the line is no data, give --lines {}", fmt::join(ranges, " or --lines "));
}

std::string Cells::hint_for_word(const Line& row, std::size_t column) const {
  const std::string cell(row.cell(column));
  const char mark = possible_thousands_mark(cell);
  if (sample_.is_number(cell))
    return mark != 0 ? either_mark(mark) : fmt::format("give --decimal {}", first_mark(cell));
  if (mark != 0) return "give --thousands " + (mark == ' ' ? "space" : shell_word({mark}));
  if (printable(cell) != cell) return kEncodingHint;
  const auto has_number = [&](const Line& line) { return sample_.is_number(line.cell(column)); };
  if (std::ranges::none_of(form_.first_rows(), has_number))
    return fmt::format(
        "--columns picks the columns of numbers, {}and --separator says what lies between cells",
        source_.options.takes_times ? "--time carries one of times through, " : "");
  if (rows_ == 0 && form_.header.line == 0 && sample_.is_word(cell))
    return fmt::format(
        "--header {} takes the line as the names, and --missing names a missing value",
        row.start.line);
  // A cell such as <5 or (3.5) says more than that a value is missing.
  const bool is_word = std::ranges::none_of(cell, is_digit) || cell[0] == '#';
  return fmt::format("--missing{}{} names a missing value; {}", cell.starts_with('-') ? '=' : ' ',
                     is_word ? shell_word(cell) : "WORD", lines_without(row));
}

void Cells::refuse(Place place, std::size_t column, const std::string& why,
                   const std::string& hint) const {
  const std::string name = form_.name_of(column);
  source_.refuse(fmt::format(", line {}, column {}{}: {} {}", place.line, column + 1,
                             name.empty() ? "" : " (" + quote(name) + ")", quote(place.cell), why),
                 hint);
}

}  // namespace clsift::io
