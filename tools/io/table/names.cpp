#include "io/table/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace clsift::io {
namespace {

// What starts a comment in NumPy, MATLAB, Touchstone and C, and the names in an IPAC table.
constexpr std::string_view kMarks = "#%!/|";

bool has_mark(std::string_view text, const Dialect& dialect) {
  return !text.empty() && (kMarks.find(text[0]) != kMarks.npos || text[0] == dialect.comment);
}

class NameIndex {
 public:
  // Few of a wide table's names are wanted, so it holds only those that start as one is.
  NameIndex(const Names& wanted, const Names& names, std::size_t width, bool any_case)
      : width_(std::max(width, names.size())) {
    const auto start_of = [](std::string_view name) {
      return lower_case(name.substr(0, name.find(',')));
    };
    std::unordered_set<std::string> starts;
    for (const std::string& word : wanted) starts.insert(start_of(word));
    for (std::size_t column = 0; column < names.size(); ++column) {
      if (!starts.contains(start_of(names[column]))) continue;
      exact_.try_emplace(names[column], column);
      lengths_.insert(std::ranges::count(names[column], ',') + 1);
      if (!any_case) continue;
      const auto [entry, is_new] = folded_.try_emplace(lower_case(names[column]), column);
      if (!is_new) entry->second = std::nullopt;
    }
  }

  // With `joins_words`, each name takes as many words as it can.
  [[nodiscard]] Choice choose(std::span<const std::string> words, bool joins_words) const {
    Choice choice;
    while (!words.empty()) {
      std::optional<std::size_t> column;
      for (const std::size_t length : lengths_) {
        if (length > (joins_words ? words.size() : 1)) continue;
        column = find(fmt::to_string(fmt::join(words.first(length), ",")));
        if (!column) continue;
        words = words.subspan(length);
        break;
      }
      if (!column) return {{}, words.front()};
      choice.columns.push_back(*column);
    }
    return choice;
  }

 private:
  [[nodiscard]] std::optional<std::size_t> find(const std::string& word) const {
    if (const auto entry = exact_.find(word); entry != exact_.end()) return entry->second;
    if (const auto number = parse_number<std::uint64_t>(word, false))
      return *number < width_ ? std::optional<std::size_t>(*number) : std::nullopt;
    const auto entry = folded_.find(lower_case(word));
    return entry != folded_.end() ? entry->second : std::nullopt;
  }

  std::size_t width_;
  std::unordered_map<std::string_view, std::size_t> exact_;
  std::unordered_map<std::string, std::optional<std::size_t>> folded_;
  std::set<std::size_t, std::greater<>> lengths_ = {1};  // Of the names, in words.
};

}  // namespace

Header header_of(const Line& line, std::size_t width) {
  Header header = {.line = line.start.line, .next = line.next};
  for (const std::string_view cell : line.cells)
    header.names.push_back(without_doubled_quotes(cell));
  while (header.names.size() > width && header.names.back().empty()) header.names.pop_back();
  return header;
}

Choice find_columns(const Names& wanted, const Names& names, std::size_t width, bool any_case) {
  if (wanted.empty()) return {};
  const NameIndex index(wanted, names, width, any_case);
  const Choice choice = index.choose(wanted, false);
  return choice.unknown ? index.choose(wanted, true) : choice;
}

std::vector<Header> readings_of(std::string_view text, const Sample& sample, TextPosition start) {
  const auto skip_spaces = [&] {
    start.offset = std::min(text.find_first_not_of(' ', start.offset), text.size());
  };
  const auto read_header = [&](Separator separator) {
    Line line;
    LineReader(text, {separator, 0}, start).read(line);
    return header_of(line, sample.width);
  };
  skip_spaces();
  const Separator own = sample.dialect.separator;
  std::vector<Header> readings = {read_header(own)};
  if (!has_mark(text.substr(start.offset), sample.dialect)) {
    if (own != Separator::tab || readings[0].names.size() > 1) return readings;
    Header spaced = read_header(Separator::spaces);
    return spaced.names.size() == sample.width ? std::vector{std::move(spaced)} : readings;
  }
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

std::vector<Header> possible_headers(std::string_view text, const Sample& sample) {
  const Line& data = sample.lines[std::min(sample.first_full_line(), sample.lines.size() - 1)];
  const std::vector<Line> above = lines_above(text, sample.dialect, data.start.line);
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

}  // namespace clsift::io
