#include "io/table/table.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/dates.hpp"
#include "io/table/cells.hpp"
#include "io/table/words.hpp"

namespace clsift::io {
namespace {

// Decides what each line of the body is: a row, a gap, or no data.
class Body {
 public:
  Body(const Source& source, const Form& form)
      : source_(source), form_(form), needed_(std::ranges::max(form.columns) + 1) {
    for (const std::size_t column : form.times) needed_ = std::max(needed_, column + 1);
  }

  Array read() {
    LineReader reader(source_.text, sample_.dialect, form_.body);
    for (Line line; reader.read_with_comments(line);) {
      // In one column, "" is an empty cell and no empty line.
      const bool is_quoted_gap =
          sample_.dialect.separator == Separator::none && !line.cells.empty();
      if (line.is_comment) {
        check_comment(line);
      } else if (!line.has_text() && !is_quoted_gap) {
        take_empty(line);
      } else if (is_note(line)) {
        notes_.push_back(line);
      } else {
        take_row(line);
      }
    }
    if (flags_.empty_rows == EmptyRows::missing) append_gaps();
    if (cells_.rows() == 0) source_.refuse(" holds no numbers");
    // An editor leaves blank lines at a file's end, but pandas writes a row of NaN as separators.
    if (!is_one_column() && notes_.empty()) check_gaps();
    if (possible_total_) refuse_total(*possible_total_);
    return cells_.finish();
  }

 private:
  // Such as "#ff0000,2", or the "####,2" of a spreadsheet's narrow column.
  void check_comment(const Line& comment) const {
    const std::string_view text = comment.cells.front();
    if (flags_.comment || text.find_first_of(" \t") == 1) return;
    Line row;
    LineReader(text, {sample_.dialect.separator, 0}).read(row);
    const std::string_view first = row.cells.front();
    const bool is_overflow = first.size() > 2 && first.find_first_not_of('#') == first.npos &&
                             sample_.dialect.separator != Separator::spaces;
    if (!sample_.fits(row) || !sample_.has_figure(row) || (sample_.is_data(0) && !is_overflow))
      return;
    source_.refuse(comment.start.line,
                   fmt::format("starts with {}, and may be a row or a comment", quote(first)),
                   "--comment none reads it, and --comment '#' skips it");
  }

  [[nodiscard]] bool is_one_column() const {
    return sample_.width == 1 && !sample_.has_final_separator;
  }

  // Empty rows and notes count only once a row follows them.
  void take_empty(const Line& line) {
    blank_ = line.cells.size() > 1 ? Blank::separators : Blank::line;
    const bool is_inside = cells_.rows() > 0 || form_.header.line > 0;
    const bool is_row = is_one_column() ? is_inside : line.cells.size() >= sample_.width;
    if (is_row && empty_rows_ != EmptyRows::skip) gaps_.push_back(line.start);
  }

  // Text with no value, set apart by a blank line or by standing alone where a number should.
  [[nodiscard]] bool is_note(const Line& line) const {
    const bool is_apart = blank_ != Blank::none;
    const std::string_view first = line.cells.front();
    if (cells_.rows() == 0 ||
        (!is_apart && sample_.fits(line) && !(line.has_only_first_cell() && has_space(first))))
      return false;
    if (!sample_.is_word(first) || tells_of_failure(first) || sample_.has_figure(line))
      return false;
    if (sample_.is_data(0)) return is_apart || sample_.width > 1;
    // Here it may be a label whose values are missing.
    return blank_ == Blank::separators
               ? line.has_only_first_cell() || sample_.has_word(line)
               : is_apart && (!sample_.fits(line) || sample_.has_word(line));
  }

  void append_gaps() {
    for (const TextPosition& gap : gaps_) cells_.append({.start = gap, .next = gap});
  }

  void check_gaps() const {
    if (!gaps_.empty() && !empty_rows_)
      source_.refuse(gaps_.front().line, "is empty, and may be a missing sample",
                     "say which with --empty-rows missing or --empty-rows skip");
  }

  void take_row(const Line& line) {
    if (!notes_.empty() && !flags_.any_missing)
      source_.refuse(notes_.front().start.line, "is text among the rows",
                     cells_.lines_without(notes_.front()));
    for (const Line& note : notes_) cells_.append(note);
    if (empty_rows_ == EmptyRows::missing) append_gaps();
    if (!sample_.fits(line) || sample_.width < needed_) check_width(line);
    if (!flags_.last_line) check_label(line);
    cells_.append(line);
    check_gaps();
    notes_.clear();
    gaps_.clear();
    blank_ = Blank::none;
  }

  // A line of another width is read only if its cells cannot have slipped into other columns.
  void check_width(const Line& line) const {
    const std::size_t count = line.cells.size(), width = std::max(sample_.width, needed_);
    const bool is_named = count <= form_.header.names.size() && !source_.options.columns.empty();
    if (count >= width && is_named && !sample_.has_word(line)) return;
    const auto refuse = [&](const std::string& hint) {
      source_.refuse(line.start.line,
                     fmt::format("has {} cell{}, but the table has {} columns", count,
                                 count == 1 ? "" : "s", width),
                     hint);
    };
    const Separator separator = sample_.dialect.separator;
    // A run of tabs may hide an empty cell.
    if (separator == Separator::spaces && flags_.separator == 0 &&
        source_.text_of(line).find('\t') != std::string_view::npos)
      refuse("say what lies between cells with --separator tab or --separator space");
    if (separator == Separator::comma && count > width && sample_.possible_marks(line, false) > 0)
      refuse("a number that holds a comma needs quotes, and --thousands or --decimal");
    bool is_complete = count >= needed_;
    for (std::size_t column = 0; column < std::max(count, width); ++column) {
      const bool is_stray = !sample_.is_data(column) && sample_.is_figure(line.cell(column));
      if (is_stray && column < width) refuse(cells_.lines_without(line));
      is_complete &= !is_stray && (column < count || !sample_.is_data(column));
    }
    if (flags_.any_missing || (is_complete && !sample_.has_word(line))) return;
    const bool may_be_row = sample_.has_figure(line) && !sample_.has_word(line);
    refuse(cells_.lines_without(line) +
           (may_be_row ? "; if it is a row, --missing any reads it from the left" : ""));
  }

  // A total is named as one, or ends the table and is unlike all the rows above in its first cell.
  void check_label(const Line& line) {
    const std::string_view first = line.cells.front();
    const bool is_label = !first.empty() && !is_digit(first[0]) && sample_.is_word(first);
    if (!is_label && !first.empty()) return possible_total_.reset();
    const bool is_new = !std::exchange(is_label ? has_had_label_ : has_had_no_key_, true);
    if (cells_.rows() == 0 || sample_.width == 1) return;
    const std::string_view label = is_label ? first : line.cell(1);
    if (names_a_total(label, false)) refuse_total(line);
    const bool is_statistic = names_a_statistic(label);
    if (possible_total_ && is_statistic) return;
    possible_total_.reset();
    // Under --span, a sample with no time changes no other.
    const bool is_harmless = is_label ? tells_of_failure(first) : source_.options.has_span;
    const bool is_unlike =
        is_new && cells_.rows() > 1 && !is_harmless &&
        (numbers_its_rows() || (!is_label && !sample_.is_data(0) && may_be_sum(line)));
    if (is_unlike || names_a_total(label, true) || (is_statistic && blank_ == Blank::separators))
      possible_total_ = line;
  }

  [[nodiscard]] double number_in(const Line& row, std::size_t column) const {
    return sample_.notation.number<double>(row.cell(column)).value_or(NAN);
  }

  [[nodiscard]] bool may_be_sum(const Line& line) const {
    const std::size_t column = form_.columns.front();
    return std::ranges::none_of(form_.first_rows(), [&](const Line& row) {
      return row.start.line < line.start.line &&
             std::abs(number_in(row, column)) >= std::abs(number_in(line, column));
    });
  }

  // The first column is not read, and has dates or rising numbers.
  [[nodiscard]] bool numbers_its_rows() const {
    const auto does_not_rise = [&](const Line& upper, const Line& lower) {
      return number_in(upper, 0) >= number_in(lower, 0);
    };
    const auto rows = form_.first_rows();
    if (!rows.empty() && !sample_.is_data(0)) return is_date(rows[0].cells[0], "");
    return std::ranges::count(form_.columns, 0U) == 0 &&
           (!form_.times.empty() || std::ranges::adjacent_find(rows, does_not_rise) == rows.end());
  }

  [[noreturn]] void refuse_total(const Line& line) const {
    const std::string first = flags_.first_line ? std::to_string(*flags_.first_line) : "";
    source_.refuse(
        line.start.line,
        fmt::format("starts with {}, and may be a total", quote(line.cells.front())),
        fmt::format("--lines {0}:{1} leaves it out, and --lines {0}:{2} keeps it", first,
                    line.start.line - 1, line_at(source_.text, source_.text.size() - 1)));
  }

  // A sample would have its label or its date, and a blank after every row is only spacing.
  [[nodiscard]] std::optional<EmptyRows> meaning_of_empty_rows() const {
    if (flags_.empty_rows) return flags_.empty_rows;
    const auto rows = form_.first_rows();
    const auto has_value = [&](const Line& row) { return sample_.is_value(row.cells.front()); };
    const bool has_labels = !form_.times.empty() || std::ranges::none_of(rows, has_value);
    const bool is_spaced =
        rows.size() > 2 && std::ranges::adjacent_find(rows, &Line::touches) == rows.end();
    if (sample_.width > 1 ? has_labels : is_spaced) return EmptyRows::skip;
    return std::nullopt;
  }

  const Source& source_;
  const TableFlags& flags_ = source_.options.table;
  const Form& form_;
  const Sample& sample_ = form_.sample;
  Cells cells_{source_, form_};
  std::size_t needed_;  // The cells up to the last that is read.
  std::optional<EmptyRows> empty_rows_ = meaning_of_empty_rows();
  // Since the last row.
  std::vector<TextPosition> gaps_;
  std::vector<Line> notes_;
  enum class Blank { none, line, separators } blank_ = Blank::none;
  bool has_had_label_ = false;
  bool has_had_no_key_ = false;
  std::optional<Line> possible_total_;  // It and the rows below it may be.
};

// It may come from the same source as the input, or from clsift itself.
void drop_foreign_marks(std::string_view text, TableFlags& flags) {
  if (text.find(flags.separator) == text.npos) flags.separator = 0;
  const auto is_fraction = [](char point, char next) { return point == '.' && is_digit(next); };
  if (flags.thousands != '.' && std::ranges::adjacent_find(text, is_fraction) != text.end() &&
      flags.decimal == ',')
    flags.decimal = 0;
}

}  // namespace

Array parse_table(std::string_view text, const std::string& name, ReadOptions options) {
  if (options.dtype && options.dtype->is_half)
    bad_input(
        fmt::format("--dtype float16 is for a raw file, with --shape; {} is read as a text "
                    "table, which takes --dtype float32",
                    name));
  if (options.is_second_file) drop_foreign_marks(text, options.table);
  if (const auto last = options.table.last_line)
    text = text.substr(0, start_of_line(text, *last + 1).offset);
  const Source source = {text, name, options};
  const Form form = find_form(source);
  return Body(source, form).read();
}

}  // namespace clsift::io
