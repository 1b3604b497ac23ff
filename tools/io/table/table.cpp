#include "io/table/table.hpp"

#include <algorithm>

#include "io/table/cells.hpp"
#include "io/table/words.hpp"

namespace clsift::io {
namespace {

// Decides what each line of the body is: a row, a gap, or no data.
class Body {
 public:
  Body(const Source& source, const Form& form) : source_(source), form_(form) {}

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
    if (cells_.rows() == 0) source_.refuse(" holds no numbers");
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

  // Empty rows and notes count only once a row follows them.
  void take_empty(const Line& line) {
    is_after_blank_ = true;
    const bool is_inside = cells_.rows() > 0 || form_.header.line > 0;
    const bool is_row = sample_.width == 1 ? is_inside : line.cells.size() >= sample_.width;
    if (is_row && empty_rows_ != EmptyRows::skip) gaps_.push_back(line.start);
  }

  // Text with no value, where a row would have some.
  [[nodiscard]] bool is_note(const Line& line) const {
    if (sample_.width == 1 || cells_.rows() == 0) return false;
    const auto is_empty = [](std::string_view cell) { return cell.empty(); };
    if (sample_.fits(line) && !std::all_of(line.cells.begin() + 1, line.cells.end(), is_empty))
      return false;
    const std::string_view first = line.cells.front();
    return (sample_.is_data(0) || is_after_blank_) && sample_.is_word(first) &&
           !tells_of_failure(first) && !sample_.has_figure(line);
  }

  void take_row(const Line& line) {
    if (!notes_.empty() && !flags_.any_missing)
      refuse_as_no_data(notes_.front(), "is text among the rows");
    for (const Line& note : notes_) cells_.append(note);
    if (empty_rows_ == EmptyRows::missing) {
      for (const TextPosition& gap : gaps_) cells_.append({.start = gap, .next = gap});
    }
    if (!sample_.fits(line) || sample_.width < needed_) check_width(line);
    if (!flags_.last_line) check_label(line);
    cells_.append(line);
    if (!gaps_.empty() && !empty_rows_)
      source_.refuse(gaps_.front().line, "is empty, and may be a missing sample",
                     "say which with --empty-rows missing or --empty-rows skip");
    notes_.clear();
    gaps_.clear();
    is_after_blank_ = false;
  }

  // A line of another width is read only if its cells cannot have slipped into other columns.
  void check_width(const Line& line) const {
    const std::size_t count = line.cells.size(), width = sample_.width;
    const bool is_named = count <= form_.header.names.size() && !source_.options.columns.empty();
    if (count >= std::max(width, needed_) && is_named && !sample_.has_word(line)) return;
    bool has_stray_figure = false, has_extra_figure = false;
    for (std::size_t column = 0; column < count; ++column) {
      if (sample_.is_data(column) || !sample_.is_figure(line.cells[column])) continue;
      (column < width ? has_stray_figure : has_extra_figure) = true;
    }
    const bool may_be_cut = count > width && sample_.possible_marks(line, false) > 0 &&
                            sample_.dialect.separator == Separator::comma;
    // A run of tabs may hide an empty cell.
    const bool may_hide_cells =
        sample_.dialect.separator == Separator::spaces && flags_.separator == 0 &&
        source_.text.substr(0, line.next.offset).find('\t', line.start.offset) !=
            std::string_view::npos;
    const bool is_in_place = !has_stray_figure && !may_be_cut && !may_hide_cells;
    const bool is_complete = count >= std::max(needed_, data_width_) && !has_extra_figure;
    if (is_in_place && (flags_.any_missing || (is_complete && !sample_.has_word(line)))) return;
    const std::string fault = fmt::format("has {} cell{}, but the table has {} columns", count,
                                          count == 1 ? "" : "s", std::max(width, needed_));
    if (may_hide_cells)
      source_.refuse(line.start.line, fault,
                     "say what lies between cells with --separator tab or --separator space");
    if (may_be_cut)
      source_.refuse(line.start.line, fault,
                     "a number that holds a comma needs quotes, and --thousands or --decimal");
    if (!is_in_place || sample_.has_word(line) || !sample_.has_figure(line))
      refuse_as_no_data(line, fault);
    refuse_as_no_data(line, fault + "; if it is a row, --missing any reads it from the left");
  }

  // A total is named as one, or is the last row and alone has no number or date to start it.
  void check_label(const Line& line) {
    possible_total_.reset();
    const std::string_view first = line.cells.front();
    if (!first.empty() &&
        (is_digit(first.front()) || sample_.is_value(first) || sample_.is_figure(first)))
      return;
    const std::string_view label = first.empty() ? line.cell(1) : first;
    if (cells_.rows() == 0 || sample_.width == 1) return;
    if (names_a_total(label, false)) refuse_total(line);
    const bool is_first_read =
        std::ranges::count(form_.columns.begin(), form_.columns.begin() + 1, 0U) > 0;
    const bool is_time_missing =
        first.empty() && std::ranges::count(form_.times, 0U) > 0 && source_.options.has_span;
    const bool is_odd = ++unnumbered_rows_ == 1 && cells_.rows() > 1 && sample_.is_data(0) &&
                        !is_first_read && !is_time_missing && !tells_of_failure(first);
    if (is_odd || names_a_total(label, true)) possible_total_ = line;
  }

  [[noreturn]] void refuse_total(const Line& line) const {
    const std::int64_t last = line_at(source_.text, source_.text.size() - 1);
    const std::string first = flags_.first_line ? std::to_string(*flags_.first_line) : "";
    source_.refuse(
        line.start.line,
        fmt::format("starts with {}, and may be a total", quote(line.cells.front())),
        fmt::format(
            "--lines {0}:{1} reads the rows above it, and --lines {0}:{2} takes it as a sample",
            first, line.start.line - 1, last));
  }

  [[noreturn]] void refuse_as_no_data(const Line& line, const std::string& fault) const {
    const std::string without = cells_.lines_without(line);
    source_.refuse(line.start.line, fault, without.empty() ? "" : "if it is no data, " + without);
  }

  // A sample would have its label or its date, and a blank after every row is only spacing.
  [[nodiscard]] std::optional<EmptyRows> meaning_of_empty_rows() const {
    if (flags_.empty_rows) return flags_.empty_rows;
    const auto& lines = sample_.lines;
    const std::size_t full = std::min(sample_.first_full_line(), lines.size() - 1);
    const bool has_labels = !form_.times.empty() || !sample_.is_value(lines[full].cells.front());
    const bool is_spaced =
        lines.size() > full + 2 && std::adjacent_find(lines.begin() + full, lines.end(),
                                                      [](const Line& upper, const Line& lower) {
                                                        return upper.touches(lower);
                                                      }) == lines.end();
    if (sample_.width > 1 ? has_labels : is_spaced) return EmptyRows::skip;
    return flags_.any_missing ? std::optional(EmptyRows::missing) : std::nullopt;
  }

  const Source& source_;
  const TableFlags& flags_ = source_.options.table;
  const Form& form_;
  const Sample& sample_ = form_.sample;
  Cells cells_{source_, form_};
  // The cells up to the last that is read, and up to the last column of figures.
  std::size_t needed_ = std::max(std::ranges::max(form_.columns),
                                 form_.times.empty() ? 0 : std::ranges::max(form_.times)) +
                        1;
  std::size_t data_width_ =
      sample_.has_figures.rend() -
      std::find(sample_.has_figures.rbegin(), sample_.has_figures.rend(), true);
  std::optional<EmptyRows> empty_rows_ = meaning_of_empty_rows();
  // Since the last row.
  std::vector<TextPosition> gaps_;
  std::vector<Line> notes_;
  bool is_after_blank_ = false;
  std::int64_t unnumbered_rows_ = 0;
  std::optional<Line> possible_total_;  // The last row so far.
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
