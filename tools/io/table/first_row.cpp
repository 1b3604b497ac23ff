#include "io/table/first_row.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "io/table/words.hpp"

namespace clsift::io {
namespace {

using Rows = std::span<const Line>;

bool has_mark_or_is_missing(std::string_view cell) {
  return is_missing(cell) || first_mark(cell) != 0;
}

// A run of years, or pandas' 0,1,2 over values with fractions. A label may lead it.
bool counts_the_columns(const Sample& sample, Rows rows) {
  const Line &top = rows[0], &second = rows[1];
  const std::size_t start = sample.is_word(top.cells.front()) ? 1 : 0;
  const auto first = parse_number<std::int32_t>(top.cell(start), false);
  if (!first || sample.width < start + 2) return false;
  bool has_fractions = true;
  for (std::size_t column = start; column < sample.width; ++column) {
    if (top.cells[column] != std::to_string(*first + std::int64_t(column - start))) return false;
    has_fractions &= has_mark_or_is_missing(second.cell(column));
  }
  return has_fractions || (*first >= 1900 && *first <= 2100);
}

// Codes or wavelengths: whole numbers that dwarf most columns, one of which has fractions.
bool dwarfs_the_columns(const Sample& sample, Rows rows) {
  constexpr double kFactor = 10;
  std::size_t dwarfed = 0, numbers = 0;
  bool has_fractions = false;
  for (std::size_t column = 0; column < sample.width; ++column) {
    const std::string_view top = rows[0].cells[column];
    if (!sample.is_number(top)) continue;
    if (!std::ranges::all_of(top, is_digit)) return false;
    ++numbers;
    const auto magnitude = [&](std::string_view cell) {
      return std::abs(sample.notation.number<double>(cell).value_or(NAN));
    };
    const auto below = rows.subspan(1);
    const auto is_dwarfed = [&](const Line& line) {
      return !(kFactor * magnitude(line.cell(column)) >= magnitude(top));
    };
    if (!std::ranges::all_of(below, is_dwarfed)) continue;
    ++dwarfed;
    has_fractions |= first_mark(below.front().cell(column)) != 0;
  }
  return has_fractions && dwarfed >= 2 && 2 * dwarfed >= numbers;
}

// As pandas writes its index.
bool alone_lacks_first_cell(Rows rows) {
  const auto lacks_it = [](const Line& line) { return line.cells.front().empty(); };
  return lacks_it(rows[0]) && std::ranges::count_if(rows, lacks_it) == 1;
}

bool has_name(const Sample& sample, Rows rows) {
  const auto& cells = rows[0].cells;
  for (std::size_t column = 0; column < sample.width; ++column) {
    const std::string_view cell = cells[column];
    const auto recurs = [&](const Line& line) { return line.cell(column) == cell; };
    const bool may_be_name = cell == "Null" || (sample.is_word(cell) && !tells_of_failure(cell));
    if (sample.is_data(column) && may_be_name && std::ranges::count_if(rows, recurs) == 1)
      return true;
  }
  return false;
}

// Those of the header, or else of a line right above `row` that is no prose; or 0.
std::size_t count_names(const Source& source, const Form& form, const Line& row) {
  if (!form.header.names.empty()) return form.header.names.size();
  const auto is_prose = [&](const Line& line) {
    return source.text_of(line).find(", ") != std::string_view::npos;
  };
  if (&row != form.sample.lines.data()) {
    const Line& above = *(&row - 1);
    if (above.touches(row) && (!is_prose(above) || is_prose(row))) return above.cells.size();
  }
  // As in $1,200.
  const auto has_unit = [](std::string_view cell) { return !unit_of(cell).empty(); };
  return std::ranges::count_if(row.cells, has_unit) == 1 ? 1 : 0;
}

}  // namespace

void check_first_row(const Source& source, const Form& form) {
  const Sample& sample = form.sample;
  const Rows rows = form.first_rows();
  if (rows.size() < 2 || !sample.fits(rows[0])) return;
  const Line& top = rows[0];
  const auto is_readable = [&](std::size_t column) { return sample.is_value(top.cells[column]); };
  // Reading a bad cell says more.
  if (!std::ranges::all_of(form.columns, is_readable)) return;
  if (!has_name(sample, rows) && !alone_lacks_first_cell(rows) &&
      !counts_the_columns(sample, rows) && !dwarfs_the_columns(sample, rows))
    return;
  const auto full =
      std::ranges::find_if(rows, [&](const Line& row) { return sample.is_full(row); });
  const Line& names = full != rows.begin() && full != rows.end() ? full[-1] : top;
  source.refuse(top.start.line, "is unlike the lines below it",
                fmt::format("--header {} takes line {} as the names, and --header 0 as a sample",
                            names.start.line, names.start.line));
}

void check_for_row_numbers(const Source& source, const Form& form) {
  const Sample& sample = form.sample;
  const Rows rows = form.first_rows();
  if (rows.size() < 2 || rows.data() == sample.lines.data() || !source.options.columns.empty() ||
      rows[0].cells.front() != "1" || rows[1].cells.front() != "2")
    return;
  const Line& above = *(rows.data() - 1);
  const std::size_t names = count_names(source, form, rows[0]);
  // A title has words too, but no quotes or other separators than spaces.
  const bool has_names = source.text_of(above).starts_with('"') ||
                         (sample.dialect.separator != Separator::spaces && names > 1);
  if (!has_names || names + 1 != sample.width || !form.times.empty()) return;
  source.refuse(above.start.line, "may name all columns but the first, which numbers the rows",
                fmt::format("--columns picks the values by number, and --lines {}: reads all",
                            rows[0].start.line));
}

void check_for_lone_label(const Source& source, const Form& form) {
  const Rows rows = form.first_rows();
  if (rows.size() < 2 || form.sample.width < 2 || source.options.table.first_line) return;
  const std::string_view label = rows[0].cells.front();
  if (!rows[0].has_only_first_cell() || !form.sample.is_word(label)) return;
  // Names of several levels have nothing above the index.
  const Rows above(form.sample.lines.data(), rows.data());
  const auto is_level = [](const Line& line) { return line.cells.front().empty(); };
  if (form.header.line > 0 && std::ranges::count_if(above, is_level) < 2) return;
  const auto is_alike = [&](const Line& row) {
    return row.cells.front() == label || row.has_only_first_cell();
  };
  const bool is_code = std::ranges::any_of(label, is_digit);
  if (!has_space(label) && (is_code || std::ranges::any_of(rows.subspan(1), is_alike))) return;
  source.refuse(rows[0].start.line,
                fmt::format("has only {}, and may be a title or a sample", quote(label)),
                fmt::format("--lines {}: leaves it out, and --lines {}: keeps it",
                            rows[1].start.line, rows[0].start.line));
}

void check_for_cut_numbers(const Source& source, const Form& form) {
  const Sample& sample = form.sample;
  Rows rows = form.first_rows();
  while (!rows.empty() && !sample.has_figure(rows[0])) rows = rows.subspan(1);
  if (rows.empty() || source.options.table.first_line) return;
  const std::size_t names = count_names(source, form, rows[0]);
  if (names == 0 || names >= sample.width || (names == 1 && source.options.table.separator != 0))
    return;
  const auto is_wider = [&](const Line& row) { return row.cells.size() > names; };
  const auto may_be_cut = [&](const Line& row) {
    return row.cells.size() <= names + sample.possible_marks(row, true);
  };
  if (!std::ranges::all_of(rows, may_be_cut)) return;
  const auto wider = std::ranges::find_if(rows, is_wider);
  if (wider == rows.end()) return;
  const bool has_commas = sample.dialect.separator == Separator::comma;
  const char* as_numbers = names > 1 ? "a number that holds the separator needs quotes"
                           : has_commas
                               ? "--decimal , or --thousands , reads each line as one number"
                               : "--thousands space reads each line as one number";
  source.refuse(wider->start.line,
                fmt::format("has {} cells, but may hold only {}", wider->cells.size(), names),
                fmt::format("{}, and --lines {}: reads the cells as they are", as_numbers,
                            rows.front().start.line));
}

}  // namespace clsift::io
