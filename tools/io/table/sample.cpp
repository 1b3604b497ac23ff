#include "io/table/sample.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <utility>

#include "io/dates.hpp"

namespace clsift::io {
namespace {

constexpr std::int64_t kSampleLines = 1000;
// Past this many bytes a few lines will do, as they are long.
constexpr std::size_t kSampleBytes = std::size_t{1} << 20;
constexpr std::size_t kFewestLines = 4;
constexpr std::size_t kLongestNumber = 40;
// The evidence of a line.
constexpr int kAllValues = 32;
constexpr int kSomeNumbers = 8;

// What people write for a missing value. They must not pass for a column's name.
constexpr std::array<std::string_view, 6> kPlaceholders = {"None", "-", "?", ".", "$-", "\\N"};

std::vector<Line> first_lines(std::string_view text, Dialect dialect, TextPosition start) {
  std::vector<Line> lines;
  LineReader reader(text, dialect, start);
  for (Line line; std::ssize(lines) < kSampleLines && reader.read(line);) {
    if (line.has_text()) lines.push_back(line);
    line.is_under_empty_row =
        !line.has_text() && (line.is_under_empty_row || line.cells.size() > 1);
    if (line.next.offset > start.offset + kSampleBytes && lines.size() >= kFewestLines) break;
  }
  return lines;
}

// How much a line looks like data, cut as it is.
int evidence(const Sample& sample, const Line& line) {
  const auto& cells = line.cells;
  // A null or an N/A may be a word of a title or of a note.
  const auto is_value = [&](std::string_view cell) {
    return sample.is_value(cell) && !equal_in_any_case(cell, "null") && cell.find('/') == cell.npos;
  };
  if (sample.dialect.separator == Separator::none) {
    const bool has_stray_comma =
        cells[0].find(',') != std::string_view::npos && !sample.notation.has_commas();
    return is_value(cells[0]) && !has_stray_comma ? kAllValues : 0;
  }
  if (cells.size() == 1) return 0;
  if (std::ranges::all_of(cells, is_value)) return kAllValues;
  // Titles and notes hold spaces too, so those say less.
  const bool spaces = sample.dialect.separator == Separator::spaces;
  const auto is_number = [&](auto cell) {
    return sample.is_number(cell) || (!spaces && possible_thousands_mark(cell) != 0);
  };
  // As does a decimal comma between tabs or semicolons.
  const auto is_uncut = [](std::string_view cell) {
    return cell.find_first_of("\t;") != cell.npos;
  };
  const bool is_weak = spaces || (sample.dialect.separator == Separator::comma &&
                                  std::ranges::any_of(cells, is_uncut));
  if (std::ranges::any_of(cells, is_number)) return is_weak ? kSomeNumbers / 2 : kSomeNumbers;
  return spaces ? 0 : 1;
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

// The earliest width wins a tie. A separator that was not guessed may be in no line.
std::size_t usual_width(const Sample& sample, bool is_guessed) {
  std::map<std::size_t, int> votes;
  const std::vector<Line>& lines = sample.lines;
  std::size_t best = lines.front().cells.size();
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::size_t width = lines[index].cells.size();
    const auto is_as_wide = [&](std::size_t at) {
      return at < lines.size() && lines[at].cells.size() == width;
    };
    int vote = evidence(sample, lines[index]);
    if (!is_guessed && width == 1 && sample.is_value(lines[index].cells[0])) vote = kSomeNumbers;
    // A row that has lost its label must not outvote the rows round it.
    if (!is_as_wide(index - 1) && !is_as_wide(index + 1)) vote = std::min(vote, kSomeNumbers + 1);
    if ((votes[width] += vote) > votes[best]) best = width;
  }
  return best;
}

bool is_last_column_empty(std::string_view text, const Sample& sample, TextPosition start) {
  LineReader reader(text, sample.dialect, start);
  for (Line line; reader.read(line);) {
    if (sample.fits(line) && !line.cells.back().empty()) return false;
  }
  return true;
}

// The later half weighs more, so that a preamble, or lines of units, do not outvote the data.
std::vector<bool> columns_of_figures(const Sample& sample) {
  const auto is_figure = [&](auto cell) { return sample.is_figure(cell); };
  std::vector<int> surplus(sample.width);
  bool has_started = false;
  for (std::size_t index = 0; index < sample.lines.size(); ++index) {
    const Line& line = sample.lines[index];
    has_started = has_started || (sample.fits(line) && std::ranges::any_of(line.cells, is_figure));
    if (!has_started || !sample.fits(line)) continue;
    const int weight = 2 * index + 1 < sample.lines.size() ? 1 : 8;
    for (std::size_t column = 0; column < sample.width; ++column) {
      const std::string_view cell = line.cells[column];
      surplus[column] += weight * (is_figure(cell) ? 2 : sample.is_word(cell) ? -1 : 0);
    }
  }
  std::vector<bool> has_figures;
  for (const int votes : surplus) has_figures.push_back(votes > 0);
  return has_figures;
}

}  // namespace

bool Sample::is_value(std::string_view cell) const {
  return parse_number<double>(cell, true) || notation.number<double>(cell);
}

bool Sample::is_number(std::string_view cell) const {
  return !notation.is_missing_word(cell) && is_value(cell);
}

bool Sample::is_figure(std::string_view cell) const {
  if (std::ranges::none_of(cell, is_digit)) return is_number(cell);
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0 || c >= 0x80; };
  return std::ranges::none_of(cell, is_letter) || is_number(cell) || looks_like_time(cell) ||
         possible_thousands_mark(cell) != 0;
}

bool Sample::is_word(std::string_view cell) const {
  return !is_value(cell) && !is_figure(cell) && std::ranges::count(kPlaceholders, cell) == 0 &&
         !starts_with_spreadsheet_error(cell) && !cell.starts_with("\u2212") &&
         cell.find("1.#") > 1;  // Old C libraries print 1.#INF and -1.#IND.
}

bool Sample::has_figure(const Line& line) const {
  for (std::size_t column = 0; column < line.cells.size(); ++column) {
    if (is_data(column) && is_figure(line.cells[column])) return true;
  }
  return false;
}

bool Sample::has_word(const Line& line) const {
  for (std::size_t column = 0; column < line.cells.size(); ++column) {
    if (is_data(column) && is_word(line.cells[column])) return true;
  }
  return false;
}

std::size_t Sample::first_full_line() const {
  return std::ranges::find_if(lines, [&](auto& line) { return is_full(line); }) - lines.begin();
}

std::size_t Sample::possible_marks(const Line& line, bool or_decimal) const {
  const char mark = static_cast<char>(dialect.separator);
  if (mark != ',' && mark != ' ') return 0;
  const Notation grouped({.thousands = mark}, true);
  std::size_t count = 0;
  std::string number;  // The cells that have been joined so far.
  for (std::size_t column = 0; column < line.cells.size(); ++column) {
    const std::string_view cell = line.cells[column];
    // With a blank or a quote between them, they are two cells.
    const bool is_close =
        !number.empty() && !cell.empty() &&
        line.cells[column - 1].data() + line.cells[column - 1].size() + 1 == cell.data();
    number += mark + std::string(cell);
    const bool joins = is_close && number.size() < kLongestNumber &&
                       (grouped.number<double>(number) || (or_decimal && is_number(number)));
    count += joins ? 1 : 0;
    if (!joins) number = cell;
  }
  return count;
}

Sample sample_table(std::string_view text, const TableFlags& flags, TextPosition start) {
  Sample best;
  int best_total = -1;
  for (const Separator separator : separators(text.substr(start.offset), flags)) {
    const Dialect dialect = {separator, flags.comment.value_or('#')};
    Sample sample = {dialect, Notation(flags, true), first_lines(text, dialect, start)};
    int total = 0;
    std::optional<int> of_titles;  // What the lines above the first of only values have.
    for (const Line& line : sample.lines) {
      const int own = evidence(sample, line);
      if (own == kAllValues && !of_titles) of_titles = total;
      total += own;
    }
    // Runs of blanks cut at tabs too, so the numbers of a title must not decide for them.
    if (separator == Separator::spaces && best_total >= kAllValues) total -= of_titles.value_or(0);
    if (total <= best_total) continue;
    best_total = total;
    best = std::move(sample);
  }
  if (best.lines.empty()) return best;
  best.width = usual_width(best, flags.separator == 0);
  best.has_final_separator = is_last_column_empty(text, best, start);
  if (best.has_final_separator) --best.width;
  best.has_figures = columns_of_figures(best);
  return best;
}

std::vector<Line> lines_above(std::string_view text, Dialect dialect, std::int64_t end) {
  std::vector<Line> lines;
  LineReader reader(text, dialect);
  for (Line line; reader.read_with_comments(line) && line.start.line < end;) {
    const bool is_near_an_end =
        std::min(std::ssize(lines), std::ptrdiff_t(end - line.start.line)) < kSampleLines;
    if (line.has_text() && is_near_an_end) lines.push_back(line);
  }
  return lines;
}

}  // namespace clsift::io
