#include "io/table/lines.hpp"

#include <algorithm>
#include <utility>

#include "io/number.hpp"

namespace clsift::io {
namespace {

std::string_view without_trailing_blanks(std::string_view text) {
  while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
  return text;
}

}  // namespace

std::string without_doubled_quotes(std::string_view cell) {
  if (cell.find('"') == cell.npos) return std::string(cell);
  std::string text;
  for (std::size_t i = 0; i < cell.size(); i += cell.substr(i).starts_with("\"\"") ? 2 : 1) {
    text += cell[i];
  }
  return text;
}

TextPosition start_of_line(std::string_view text, std::int64_t number) {
  TextPosition at;
  for (; at.line < number; ++at.line) {
    at.offset = text.find_first_of("\r\n", at.offset);
    if (at.offset == std::string_view::npos) return {text.size(), at.line + 1};
    at.offset += text.substr(at.offset).starts_with("\r\n") ? 2 : 1;
  }
  return at;
}

std::int64_t line_at(std::string_view text, std::size_t offset) {
  std::int64_t line = 1;
  for (std::size_t i = 0; i < offset; ++i)
    line += text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n")) ? 1 : 0;
  return line;
}

bool Line::has_text() const {
  return std::any_of(cells.begin(), cells.end(), [](auto cell) { return !cell.empty(); });
}

bool Line::has_only_first_cell() const {
  return std::all_of(cells.begin() + 1, cells.end(), [](auto cell) { return cell.empty(); });
}

bool LineReader::read(Line& line) {
  while (read_with_comments(line)) {
    if (!line.is_comment) return true;
  }
  return false;
}

bool LineReader::read_with_comments(Line& line) {
  if (at_.offset >= text_.size()) return false;
  line.cells.clear();
  line.start = at_;
  skip_blanks();
  line.is_comment = at_comment();
  if (line.is_comment) {
    line.cells.push_back(
        text_.substr(at_.offset, text_.find_first_of("\r\n", at_.offset) - at_.offset));
  } else if (!at_line_end()) {
    read_cells(line.cells);
  }
  finish_line();
  line.next = at_;
  return true;
}

bool LineReader::is_blank(char character) const {
  return character == ' ' || (character == '\t' && separator_ != Separator::tab);
}

bool LineReader::at_cell_end() const {
  return at_line_end() || peek() == static_cast<char>(separator_) ||
         (separator_ == Separator::spaces && peek() == '\t');
}

// Dropping a line that starts with #N/A as a comment would shift the samples.
bool LineReader::at_comment() const {
  return comment_ != 0 && peek() == comment_ &&
         !starts_with_spreadsheet_error(text_.substr(at_.offset));
}

void LineReader::skip_blanks() {
  while (is_blank(peek())) ++at_.offset;
}

void LineReader::finish_line() {
  while (!at_line_end()) ++at_.offset;
  const bool has_return = peek() == '\r';
  ++at_.offset;
  if (has_return && peek() == '\n') ++at_.offset;
  at_.offset = std::min(at_.offset, text_.size());
  ++at_.line;
}

void LineReader::read_cells(std::vector<std::string_view>& cells) {
  while (true) {
    std::string_view cell;
    cells.push_back(read_quoted_cell(cell) ? cell : read_plain_cell());
    skip_blanks();
    if (at_line_end() || at_comment()) return;
    if (separator_ != Separator::spaces) ++at_.offset;
    skip_blanks();
  }
}

// A quote that is not closed at the end of a cell is ordinary text.
bool LineReader::read_quoted_cell(std::string_view& cell) {
  if (peek() != '"') return false;
  const std::size_t opening = at_.offset;
  std::size_t closing = text_.find('"', opening + 1);
  while (closing != std::string_view::npos && text_.substr(closing).starts_with("\"\"")) {
    closing = text_.find('"', closing + 2);
  }
  if (closing == std::string_view::npos) return false;
  at_.offset = closing + 1;
  if (separator_ != Separator::spaces) skip_blanks();
  if (!at_cell_end() && !at_comment()) {
    at_.offset = opening;
    return false;
  }
  cell = without_trailing_blanks(text_.substr(opening + 1, closing - opening - 1));
  while (cell.starts_with(' ')) cell.remove_prefix(1);
  at_.line += std::count(cell.begin(), cell.end(), '\n');
  return true;
}

// A # ends the line only after a number, so that text such as "item #3" stays whole.
std::string_view LineReader::read_plain_cell() {
  const std::size_t start = at_.offset;
  const auto so_far = [&] {
    return without_trailing_blanks({text_.data() + start, at_.offset - start});
  };
  // Most cells are all digits, which end no cell.
  const auto is_plain = [](char c) { return is_digit(c) || c == '.' || c == '-'; };
  at_.offset = std::find_if_not(text_.begin() + start, text_.end(), is_plain) - text_.begin();
  for (bool seen_hash = false; !at_cell_end(); ++at_.offset) {
    if (peek() != comment_ || std::exchange(seen_hash, true)) continue;
    // "1.#INF" and its kin are not a 1 with a comment.
    const bool is_apart = (at_.offset > start && is_blank(text_[at_.offset - 1])) ||
                          text_.substr(at_.offset + 1).starts_with(' ');
    if (is_apart && at_.offset > start && parse_number<double>(so_far(), true) && at_comment())
      break;
  }
  return so_far();
}

}  // namespace clsift::io
