#include "io/table_sample.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "io/number.hpp"

namespace clsift::io {
namespace {

constexpr std::size_t kSampleLines = 1000;
// Past this offset a few lines will do, as they are long.
constexpr std::size_t kSampleBytes = std::size_t{1} << 20;
constexpr std::size_t kFewestLines = 4;

std::vector<Line> first_lines(std::string_view text, Separator separator) {
  std::vector<Line> lines;
  LineReader reader(text, separator);
  for (Line line; lines.size() < kSampleLines && reader.read(line);) {
    if (line.has_text()) lines.push_back(line);
    if (line.next.offset > kSampleBytes && lines.size() >= kFewestLines) break;
  }
  return lines;
}

// How much a line looks like data when it is cut at `separator`.
int evidence(const Line& line, Separator separator) {
  const auto& cells = line.cells;
  if (separator == Separator::none) {
    return is_value(cells[0]) && cells[0].find(',') == std::string_view::npos ? 32 : 0;
  }
  if (cells.size() == 1) return 0;
  if (std::all_of(cells.begin(), cells.end(), is_value)) return 32;
  // Titles and notes hold spaces too, so those say less.
  const bool spaces = separator == Separator::spaces;
  if (std::any_of(cells.begin(), cells.end(), is_number)) return spaces ? 4 : 8;
  return spaces ? 0 : 1;
}

// The earliest width wins a tie.
std::size_t usual_width(const TableSample& sample) {
  std::map<std::size_t, int> votes;
  std::size_t best = sample.lines.empty() ? 0 : sample.lines.front().cells.size();
  for (const Line& line : sample.lines) {
    const int total = votes[line.cells.size()] += evidence(line, sample.separator);
    if (total > votes[best]) best = line.cells.size();
  }
  return best;
}

}  // namespace

bool is_value(std::string_view cell) { return parse_number<double>(cell, true).has_value(); }

bool keeps_to_decimal_mark(std::string_view cell, char& mark) {
  const std::size_t place = cell.find_first_of(".,");
  if (place == std::string_view::npos) return true;
  if (mark == 0) mark = cell[place];
  return mark == cell[place];
}

bool is_number(std::string_view cell) { return !is_missing(cell) && is_value(cell); }

TableSample sample_table(std::string_view text) {
  TableSample best;
  int best_total = -1;
  // The earliest wins a tie: semicolons come before commas, which may be decimal.
  for (const Separator separator : {Separator::none, Separator::tab, Separator::semicolon,
                                    Separator::comma, Separator::spaces}) {
    std::vector<Line> lines = first_lines(text, separator);
    int total = 0;
    for (const Line& line : lines) total += evidence(line, separator);
    if (total <= best_total) continue;
    best_total = total;
    best = {separator, std::move(lines)};
  }
  best.width = usual_width(best);
  return best;
}

}  // namespace clsift::io
