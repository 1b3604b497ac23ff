// Cuts text into lines of cells.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clsift::io {

// Any other character may be one too.
enum class Separator : char {
  none = '\n',  // One column.
  tab = '\t',
  semicolon = ';',
  comma = ',',
  spaces = ' ',  // Any run of spaces and tabs.
};

struct Dialect {
  Separator separator = Separator::none;
  char comment = '#';  // 0 for none.
};

struct TextPosition {
  std::size_t offset = 0;
  std::int64_t line = 1;
};

// One row of a table. A quoted cell may carry it over line breaks.
struct Line {
  // Without blanks or quotes round them; a quote inside stays doubled. An empty line has none.
  std::vector<std::string_view> cells{};
  TextPosition start{};
  TextPosition next{};
  bool is_under_empty_row{};  // One of separators only. Noted in a Sample.
  bool is_comment{};          // Then its one cell is all of it.

  [[nodiscard]] bool has_text() const;
  // Empty past the line's end.
  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells.size() ? cells[column] : std::string_view();
  }
  // As a spreadsheet pads a title or a note with separators.
  [[nodiscard]] bool has_only_first_cell() const;
  // No blank line or comment lies between them.
  [[nodiscard]] bool touches(const Line& below) const { return next.line == below.start.line; }
};

// The line, from 1, that holds the byte at `offset`.
std::int64_t line_at(std::string_view text, std::size_t offset);

// Where line `number`, from 1, starts; or the text's end.
TextPosition start_of_line(std::string_view text, std::int64_t number);

// The text that a cell stands for.
std::string without_doubled_quotes(std::string_view cell);

class LineReader {
 public:
  LineReader(std::string_view text, Dialect dialect, TextPosition start = {})
      : text_(text), separator_(dialect.separator), comment_(dialect.comment), at_(start) {}

  // Reads the next line that is not a comment; false at the end of the text.
  bool read(Line& line);
  bool read_with_comments(Line& line);

 private:
  [[nodiscard]] char peek() const { return at_.offset < text_.size() ? text_[at_.offset] : '\n'; }
  [[nodiscard]] bool is_blank(char character) const;
  [[nodiscard]] bool at_line_end() const { return peek() == '\n' || peek() == '\r'; }
  [[nodiscard]] bool at_cell_end() const;
  [[nodiscard]] bool at_comment() const;
  void skip_blanks();
  void finish_line();
  void read_cells(std::vector<std::string_view>& cells);
  bool read_quoted_cell(std::string_view& cell);
  std::string_view read_plain_cell();

  std::string_view text_;
  Separator separator_;
  char comment_;
  TextPosition at_;
};

}  // namespace clsift::io
