#include "io/table/cells.hpp"

#include <algorithm>
#include <limits>

#include "io/dates.hpp"
#include "io/table/words.hpp"

namespace clsift::io {
namespace {

// Of a number with one mark: whether that may separate thousands.
bool could_be_grouped(std::string_view number) {
  while (!number.empty() && !is_digit(number.front()) && first_mark(number.substr(0, 1)) == 0)
    number.remove_prefix(1);
  while (!number.empty() && !is_digit(number.back())) number.remove_suffix(1);
  const std::size_t mark = number.find_first_not_of("0123456789");
  return mark >= 1 && mark <= 3 && number.size() == mark + 4 && number[0] != '0' &&
         std::ranges::all_of(number.substr(mark + 1), is_digit);
}

std::string hint_for_mark(char mark) {
  if (mark != '.' && mark != ',')
    return "give --thousands " + (mark == ' ' ? "space" : shell_word({mark}));
  return fmt::format("say what its mark is with --thousands {0} or --decimal {0}", mark);
}

// A cell such as 1,234.5 or "2,5" can be read in only one way, which then holds for all.
TableFlags with_evident_marks(TableFlags flags, const Form& form) {
  const Sample& sample = form.sample;
  const Separator separator = sample.dialect.separator;
  // There a comma or a space may as well start another cell.
  if (separator == Separator::none || separator == Separator::spaces) return flags;
  if (flags.decimal != 0 || flags.thousands != 0) return flags;
  for (const Line& line : sample.lines) {
    if (line.start.line < form.body.line || !sample.fits(line)) continue;
    for (const std::size_t column : form.columns) {
      const std::string_view cell = line.cell(column);
      if (!sample.is_value(cell)) {
        if (flags.thousands == 0) flags.thousands = possible_thousands_mark(cell);
      } else if (separator != Separator::semicolon && first_mark(cell) == ',' &&
                 sample.is_number(cell) && !could_be_grouped(cell)) {
        flags.decimal = ',';
      }
    }
  }
  if (flags.decimal == flags.thousands) flags.decimal = 0;
  return flags;
}

// A number such as 0.5 in a column that is not read. Among semicolons it may be a day and a month.
bool shows_decimal_point(const Sample& sample) {
  const auto shows_it = [&](std::string_view cell) {
    return first_mark(cell) == '.' && sample.is_number(cell) && !could_be_grouped(cell);
  };
  return sample.dialect.separator == Separator::comma &&
         std::ranges::any_of(sample.lines, [&](const Line& line) {
           return sample.fits(line) && !sample.has_word(line) &&
                  std::ranges::any_of(line.cells, shows_it);
         });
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
  std::optional<std::string_view> text = notation_.plain(place.cell, buffer_);
  std::optional<T> value = text ? parse_number<T>(*text, false) : std::nullopt;
  const bool is_lacking = column >= row.cells.size() && row.has_text();
  if (is_lacking || (!value && !(text && spells_number(*text)))) {
    if (!flags_.any_missing) refuse(place, column, "is not a number", hint_for_word(row, column));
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
    if (shows_decimal_point(sample_)) return;
    refuse(seen.grouped, form_.columns[index], "may have a decimal mark or one of thousands",
           hint_for_mark(mark));
  }
}

void Cells::check_dates() const {
  const ReadOptions& options = source_.options;
  if (!options.columns.empty() || options.is_second_file || columns_.size() < 2 || rows_ < 2)
    return;
  for (const std::size_t column : form_.columns) {
    Place first;
    const bool has_only_dates = std::ranges::all_of(sample_.lines, [&](const Line& line) {
      if (line.start.line < form_.body.line || line.start.line > last_line_) return true;
      if (first.line == 0) first = {line.start.line, line.cell(column)};
      return is_compact_date(line.cell(column));
    });
    if (!has_only_dates || first.line == 0) continue;
    refuse(first, column, "looks like a date, as does the rest of its column",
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
  Names ways;
  if (rows_ > 0)
    ways.push_back(fmt::format("--lines {}:{} reads the rows above it",
                               flags_.first_line ? std::to_string(*flags_.first_line) : "",
                               last_line_));
  LineReader reader(source_.text, sample_.dialect, line.next);
  for (Line below; reader.read(below);) {
    if (!sample_.fits(below) || !sample_.has_figure(below) || sample_.has_word(below)) continue;
    ways.push_back(fmt::format("--lines {}:{} reads the rows below it", below.start.line,
                               flags_.last_line ? std::to_string(*flags_.last_line) : ""));
    break;
  }
  return fmt::to_string(fmt::join(ways, ", and "));
}

std::string Cells::hint_for_word(const Line& row, std::size_t column) const {
  constexpr std::size_t kMostListed = 20;
  const std::string cell(row.cell(column));
  if (const char mark = possible_thousands_mark(cell))
    return sample_.is_number(cell)
               ? hint_for_mark(mark)
               : "give --thousands " + (mark == ' ' ? "space" : shell_word({mark}));
  if (sample_.is_number(cell)) return fmt::format("give --decimal {}", first_mark(cell));
  if (printable(cell) != cell)
    return "if the file is not UTF-8, give its --encoding, such as latin1";
  Columns numeric;
  for (std::size_t other = 0; other < sample_.width; ++other) {
    const auto has_number = [&](const Line& line) {
      return sample_.fits(line) && line.start.line >= form_.body.line &&
             sample_.is_number(line.cells[other]);
    };
    if (sample_.is_data(other) && std::ranges::count(form_.times, other) == 0 &&
        std::ranges::any_of(sample_.lines, has_number))
      numeric.push_back(other);
  }
  if (numeric.empty())
    return "a cell holds one number; --separator says what lies between cells, and --missing names "
           "words for a missing value";
  if (!std::ranges::binary_search(numeric, column) && (sample_.is_figure(cell) || rows_ == 0)) {
    const bool may_be_time =
        source_.options.takes_times && form_.times.empty() && sample_.is_figure(cell);
    return fmt::format(
        "{}--columns {}picks the columns of numbers",
        may_be_time ? fmt::format("--time {} carries times through, and ", column) : "",
        numeric.size() > kMostListed ? "" : fmt::format("{} ", fmt::join(numeric, ",")));
  }
  const std::string as_missing = fmt::format(
      "--missing{}{} takes it as a missing value", cell.starts_with('-') ? '=' : ' ',
      cell.find(',') == cell.npos && cell.size() <= kMostListed ? shell_word(cell) : "WORD");
  if (rows_ == 0 && form_.header.line == 0 && sample_.is_word(cell))
    return fmt::format("--header {} takes the line as the names, and {}", row.start.line,
                       as_missing);
  const bool is_row = sample_.has_figure(row) && !sample_.is_word(row.cells.front());
  const std::string without = is_row ? "" : lines_without(row);
  return without.empty() ? as_missing
                         : fmt::format("{}; if the line is no data, {}", as_missing, without);
}

void Cells::refuse(Place place, std::size_t column, const std::string& why,
                   const std::string& hint) const {
  const std::string name = form_.name_of(column);
  source_.refuse(fmt::format(", line {}, column {}{}: {} {}", place.line, column + 1,
                             name.empty() ? "" : " (" + quote(name) + ")", quote(place.cell), why),
                 hint);
}

}  // namespace clsift::io
