#include "io/table/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "io/errors.hpp"

namespace clsift::io {
namespace {

// What starts a comment in NumPy, MATLAB, Touchstone and C, and the names in an IPAC table.
constexpr std::string_view kMarks = "#%!/|";

bool has_mark(std::string_view text, const Dialect& dialect) {
  return !text.empty() && (kMarks.find(text[0]) != kMarks.npos || text[0] == dialect.comment);
}

}  // namespace

Header header_of(const Line& line) {
  Header header = {.line = line.start.line, .next = line.next};
  for (const std::string_view cell : line.cells)
    header.names.push_back(without_doubled_quotes(cell));
  return header;
}

Columns find_columns(const Names& wanted, const Names& names, std::size_t width, bool any_case) {
  std::unordered_map<std::string_view, std::optional<std::uint64_t>> first_named(wanted.size());
  for (const std::string& word : wanted) first_named.try_emplace(word);
  for (std::size_t column = 0; column < names.size(); ++column) {
    const auto entry = first_named.find(names[column]);
    if (entry != first_named.end() && !entry->second) entry->second = column;
  }
  Columns columns;
  for (const std::string& word : wanted) {
    auto column = first_named[word];
    if (!column) column = parse_number<std::uint64_t>(word, false);
    const auto is_alike = [&](const std::string& name) { return equal_in_any_case(name, word); };
    if (!column && any_case && std::ranges::count_if(names, is_alike) == 1)
      column = std::ranges::find_if(names, is_alike) - names.begin();
    if (!column || *column >= std::max(width, names.size())) break;
    columns.push_back(*column);
  }
  return columns;
}

std::vector<Header> readings_of(std::string_view text, const TableSample& sample,
                                TextPosition start) {
  const auto skip_spaces = [&] {
    start.offset = std::min(text.find_first_not_of(' ', start.offset), text.size());
  };
  const auto read_header = [&](Separator separator) {
    Line line;
    LineReader(text, {separator, 0}, start).read(line);
    while (line.cells.size() > sample.width && line.cells.back().empty()) line.cells.pop_back();
    return header_of(line);
  };
  skip_spaces();
  const Separator own = sample.dialect.separator;
  std::vector<Header> readings = {read_header(own)};
  if (!has_mark(text.substr(start.offset), sample.dialect)) return readings;
  // A # alone, or a name such as %RH, may be that of the first column.
  const bool is_comment = text[start.offset] == '#' || text[start.offset] == sample.dialect.comment;
  if (is_comment || readings[0].names.size() != sample.width) readings.clear();
  while (has_mark(text.substr(start.offset), sample.dialect)) ++start.offset;
  skip_spaces();
  if (text.substr(start.offset).starts_with('\t') && read_header(own).names.size() > sample.width)
    ++start.offset;
  for (const Separator separator : {Separator::comma, own, Separator::semicolon, Separator::tab,
                                    Separator{'|'}, Separator::spaces}) {
    Header header = read_header(separator);
    if (header.names.size() == sample.width) readings.push_back(std::move(header));
  }
  if (readings.empty()) readings.push_back(read_header(own));
  return readings;
}

std::vector<Header> possible_headers(std::string_view text, const TableSample& sample) {
  const std::size_t full = sample.first_full_line();
  const std::size_t end = sample.lines.at(std::min(full, sample.lines.size() - 1)).start.offset;
  std::vector<Line> above;
  LineReader reader(text, sample.dialect);
  for (Line line; reader.read_with_comments(line) && line.start.offset < end;) {
    if (line.has_text()) above.push_back(line);
  }
  std::vector<Header> plain, marked, others;
  for (auto line = above.rbegin(); line != above.rend(); ++line) {
    for (Header& header : readings_of(text, sample, line->start)) {
      const std::size_t count = header.names.size();
      if (std::ranges::none_of(header.names, [&](auto& name) { return sample.is_word(name); }))
        continue;
      if (count == sample.width) {
        (line->is_comment ? marked : plain).push_back(std::move(header));
      } else if (!line->is_comment && count > 1) {
        others.push_back(std::move(header));
      }
    }
  }
  plain.insert(plain.end(), marked.begin(), marked.end());
  plain.insert(plain.end(), others.begin(), others.end());
  return plain;
}

// Names differ from each other more than units do, and stand right above them.
Header likeliest_header(std::string_view text, const TableSample& sample) {
  std::vector<Header> headers = possible_headers(text, sample);
  std::ranges::stable_sort(headers, std::greater(), &Header::line);
  Header best;
  std::size_t most = 0;
  for (std::int64_t below = 0; const Header& header : headers) {
    if (below > 0 && header.line == below) continue;
    if (below > 0 && (header.next.line != below || header.names.size() != best.names.size())) break;
    below = header.line;
    std::set<std::string> words(header.names.begin(), header.names.end());
    std::erase_if(words, [&](const std::string& name) { return !sample.is_word(name); });
    if (words.size() < most) continue;
    best = header;
    most = words.size();
  }
  return best;
}

std::string describe_names(const Names& names) {
  constexpr std::size_t kMostListed = 100;
  if (names.empty()) return "with no header";
  std::vector<std::string> listed;
  for (std::size_t i = 0; i < std::min(names.size(), kMostListed); ++i) {
    listed.push_back(quote(names[i]));
  }
  const std::size_t more = names.size() - listed.size();
  return fmt::format("named {}{}", fmt::join(listed, ", "),
                     more > 0 ? fmt::format(" and {} more", more) : "");
}

}  // namespace clsift::io
