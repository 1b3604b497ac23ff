#include "io/table/sample.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <utility>

#include "io/calendar.hpp"

namespace clsift::io {
namespace {

constexpr std::size_t kSampleLines = 1000;
// Past this many bytes a few lines will do, as they are long.
constexpr std::size_t kSampleBytes = std::size_t{1} << 20;
constexpr std::size_t kFewestLines = 4;

// What people write for a missing value. They must not pass for a column's name.
constexpr std::array<std::string_view, 8> kPlaceholders = {"N/A",  "n/a", "null", "NULL",
                                                           "None", "-",   "?",    "."};

std::vector<Line> first_lines(std::string_view text, Dialect dialect, TextPosition start) {
  std::vector<Line> lines;
  LineReader reader(text, dialect, start);
  for (Line line; lines.size() < kSampleLines && reader.read(line);) {
    if (line.has_text()) lines.push_back(line);
    line.is_under_empty_row =
        !line.has_text() && (line.is_under_empty_row || line.cells.size() > 1);
    if (line.next.offset > start.offset + kSampleBytes && lines.size() >= kFewestLines) break;
  }
  return lines;
}

// How much a line looks like data, cut as it is.
int evidence(const TableSample& sample, const Line& line) {
  const auto& cells = line.cells;
  const Separator separator = sample.dialect.separator;
  // Which separator wins must not change for a file that has null or N/A in a column that is not
  // read.
  const auto is_value = [&](std::string_view cell) {
    return sample.is_value(cell) && !equal_in_any_case(cell, "null") && cell.find('/') == cell.npos;
  };
  if (separator == Separator::none) {
    const bool has_stray_comma =
        cells[0].find(',') != std::string_view::npos && !sample.notation.has_commas();
    return is_value(cells[0]) && !has_stray_comma ? 32 : 0;
  }
  if (cells.size() == 1) return 0;
  if (std::ranges::all_of(cells, is_value)) return 32;
  // Titles and notes hold spaces too, so those say less.
  const bool spaces = separator == Separator::spaces;
  const auto is_number = [&](auto cell) {
    return sample.is_number(cell) || (!spaces && possible_thousands_mark(cell) != 0);
  };
  if (std::ranges::any_of(cells, is_number)) return spaces ? 4 : 8;
  return spaces ? 0 : 1;
}

// The earliest width wins a tie. A separator that was not guessed may be in no line.
std::size_t usual_width(const TableSample& sample, bool is_guessed) {
  std::map<std::size_t, int> votes;
  std::size_t best = sample.lines.empty() ? 0 : sample.lines.front().cells.size();
  for (const Line& line : sample.lines) {
    const bool is_lone_value =
        !is_guessed && line.cells.size() == 1 && sample.is_value(line.cells[0]);
    const int total = votes[line.cells.size()] += is_lone_value ? 8 : evidence(sample, line);
    if (total > votes[best]) best = line.cells.size();
  }
  return best;
}

// The earliest wins a tie: semicolons come before commas, which may be decimal.
std::vector<Separator> separators(std::string_view text, const TableFlags& flags) {
  if (flags.separator != 0) return {static_cast<Separator>(flags.separator)};
  std::vector all = {Separator::none, Separator::tab, Separator::semicolon};
  const bool has_decimal_commas = flags.decimal == ',' || flags.thousands == '.';
  if (!has_decimal_commas || text.substr(0, kSampleBytes).find('"') != std::string_view::npos)
    all.push_back(Separator::comma);
  if (flags.thousands != ' ') all.push_back(Separator::spaces);
  return all;
}

}  // namespace

bool TableSample::is_value(std::string_view cell) const {
  if (cell.data() == null_name && !cell.empty()) return false;
  return parse_number<double>(cell, true) || notation.number<double>(cell);
}

bool TableSample::is_number(std::string_view cell) const {
  return !notation.is_missing_word(cell) && is_value(cell);
}

bool TableSample::is_figure(std::string_view cell) const {
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0 || c >= 0x80; };
  return is_number(cell) || parse_instant(cell) || possible_thousands_mark(cell) != 0 ||
         (cell.find_first_of("0123456789") != std::string_view::npos &&
          std::ranges::none_of(cell, is_letter));
}

bool TableSample::looks_like_data(std::string_view cell) const {
  return is_figure(cell) || std::ranges::count(kPlaceholders, cell) > 0 ||
         starts_with_spreadsheet_error(cell) || cell.starts_with("\u2212") ||
         (notation.is_missing_word(cell) && !is_missing(cell));
}

bool TableSample::is_word(std::string_view cell) const {
  return !is_value(cell) && !looks_like_data(cell);
}

Columns TableSample::data_columns() const {
  std::vector<int> surplus(width);
  // A preamble, or many lines of names and units, must not outvote the data.
  bool has_started = false;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const Line& line = lines[index];
    if (!fits(line)) continue;
    has_started |= std::ranges::any_of(line.cells, [&](auto cell) { return is_figure(cell); });
    const int weight = !has_started ? 0 : 2 * index + 1 < lines.size() ? 1 : 8;
    for (std::size_t column = 0; column < width; ++column) {
      const std::string_view cell = line.cells[column];
      surplus[column] += weight * (is_figure(cell) ? 2 : is_word(cell) ? -1 : 0);
    }
  }
  Columns columns;
  for (std::size_t column = 0; column < width; ++column) {
    if (surplus[column] > 0) columns.push_back(column);
  }
  return columns;
}

std::size_t TableSample::first_full_line() const {
  const Columns columns = data_columns();
  const auto is_full = [&](const Line& line) {
    return fits(line) &&
           std::ranges::any_of(columns, [&](auto at) { return is_figure(line.cells[at]); }) &&
           std::ranges::none_of(columns, [&](auto at) { return is_word(line.cells[at]); });
  };
  return std::ranges::find_if(lines, is_full) - lines.begin();
}

TableSample sample_table(std::string_view text, const TableFlags& flags, TextPosition start) {
  TableSample best;
  int best_total = -1;
  for (const Separator separator : separators(text.substr(start.offset), flags)) {
    const Dialect dialect = {separator, flags.comment.value_or('#')};
    TableSample sample = {dialect, Notation(flags, separator == Separator::semicolon),
                          first_lines(text, dialect, start)};
    int total = 0;
    for (const Line& line : sample.lines) total += evidence(sample, line);
    if (total <= best_total) continue;
    best_total = total;
    best = std::move(sample);
  }
  best.width = usual_width(best, flags.separator == 0);
  const auto top = std::ranges::find_if(best.lines, [&](const Line& line) {
    const bool is_padded_title = std::ranges::count(line.cells, "") + 1 == std::ssize(line.cells) &&
                                 line.cells.back().empty() && line.cells.front() != "Null";
    return best.fits(line) && !is_padded_title;
  });
  if (!flags.header && top != best.lines.end() && std::ranges::count(top->cells, "Null") == 1)
    best.null_name = std::ranges::find(top->cells, "Null")->data();
  return best;
}

}  // namespace clsift::io
