#include "io/table/top.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "io/dates.hpp"
#include "io/table/first_row.hpp"
#include "io/table/words.hpp"

namespace clsift::io {
namespace {

class Top {
 public:
  Top(const Source& source, Form& form) : source_(source), form_(form) {
    for (const std::size_t column : form.columns) {
      if (column < sample_.width) is_read_[column] = true;
    }
    for (std::size_t index = sample_.first_full_line(); index < lines_.size(); ++index) {
      if (!sample_.has_figure(lines_[index])) continue;
      for (const std::string_view word : words_in(lines_[index])) words_among_data_.insert(word);
    }
  }

  void find_body() {
    if (form_.header.next.line > form_.body.line) form_.body = form_.header.next;
    const auto rows = form_.first_rows();
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const Line& line = rows[index];
      const bool is_row = form_.header.line > 0
                              ? is_row_under_names(line)
                              : has_read_figure(line) ||
                                    (is_row_alone(line) &&
                                     !is_title(line, rows[std::min(index + 1, rows.size() - 1)]));
      if (!is_row) continue;
      // Empty rows count only right under names that were looked for.
      if (flags_.header || index > 0) form_.body = line.start;
      return;
    }
  }

  void find_header_and_body() {
    if (flags_.first_line) find_header_above_lines();
    if (form_.header.line > 0) return find_body();
    std::size_t first = first_sure_row();
    while (first > 0 && joins_rows(first - 1)) --first;
    if (first == 0) return;
    const Line& above = lines_[first - 1];
    form_.body = lines_[first].start;
    if (!sample_.fits(above) || is_title(above, lines_[first])) return;
    form_.header = header_of(above, sample_.width);
    // Empty rows under units, or under what may be one column's title, are only spacing.
    const bool may_be_title = sample_.width == 1 && has_space(above.cells[0]);
    if (!is_under_names(first - 1) && !may_be_title) form_.body = above.next;
  }

 private:
  using Words = std::vector<std::string_view>;

  // Those in the columns that should hold values.
  [[nodiscard]] Words words_in(const Line& line) const {
    Words words;
    for (std::size_t column = 0; column < std::min(line.cells.size(), sample_.width); ++column) {
      if ((sample_.is_data(column) || is_read_[column]) && sample_.is_word(line.cells[column]))
        words.push_back(line.cells[column]);
    }
    return words;
  }

  [[nodiscard]] bool are_failures(const Words& words) const {
    return !words.empty() && std::ranges::all_of(words, [&](std::string_view word) {
      return tells_of_failure(word) || words_among_data_.contains(word);
    });
  }

  static bool are_alike(const Words& words) {
    return std::ranges::count(words, words.front()) == std::ssize(words);
  }

  template <class Test>
  [[nodiscard]] bool any_read(const Line& line, Test test) const {
    for (std::size_t column = 0; column < std::min(line.cells.size(), sample_.width); ++column) {
      if (is_read_[column] && test(line.cells[column])) return true;
    }
    return false;
  }

  [[nodiscard]] bool has_read_figure(const Line& line) const {
    return any_read(line, [&](auto cell) { return sample_.is_figure(cell); });
  }

  // The column that tells the rows apart: that of --time, or else the first.
  [[nodiscard]] std::size_t key() const { return form_.times.empty() ? 0 : form_.times.front(); }

  [[nodiscard]] bool has_time(const Line& line) const {
    const std::string_view cell = line.cell(key());
    return sample_.fits(line) && sample_.is_data(key()) && sample_.is_figure(cell) &&
           (!form_.times.empty() || !sample_.is_number(cell));
  }

  // A date, a fraction, or what the last row has there too: names and units have none of these.
  [[nodiscard]] bool has_reading(const Line& line) const {
    if (!sample_.fits(line) || heads_times(line)) return false;
    for (std::size_t column = 0; column < sample_.width; ++column) {
      const std::string_view cell = line.cells[column];
      if (!sample_.is_data(column) || !sample_.is_figure(cell)) continue;
      const bool recurs = &line != &lines_.back() && cell == lines_.back().cell(column);
      if (recurs || (is_digit(cell.back()) && !std::ranges::all_of(cell, is_digit))) return true;
    }
    return is_date(line.cell(key()), "") && is_date(lines_.back().cell(key()), "");
  }

  [[nodiscard]] bool has_word_for_key(const Line& line) const {
    const std::string_view cell = line.cell(key());
    return sample_.is_data(key()) && sample_.is_word(cell) && !are_failures({cell});
  }

  // Even a row of failed readings would have its time.
  [[nodiscard]] bool heads_times(const Line& line) const {
    return has_word_for_key(line) && has_time(lines_.back());
  }

  [[nodiscard]] bool is_row_alone(const Line& line) const {
    const Words words = words_in(line);
    if (!sample_.fits(line))
      return sample_.has_figure(line) && (words.empty() || are_failures(words));
    if (words.empty() || has_reading(line)) return true;
    if (has_read_figure(line)) return !heads_times(line);
    return are_failures(words) &&
           (sample_.has_figure(line) || (words.size() > 1 && are_alike(words)));
  }

  [[nodiscard]] bool is_row_under_names(const Line& line) const {
    const Words words = words_in(line);
    if (has_read_figure(line) || sample_.is_figure(line.cell(key())) || has_reading(line) ||
        are_failures(words))
      return true;
    // In a line that lacks its time, a dash stands for no unit.
    if (std::ranges::count(line.cells, "-") > 0 && has_time(lines_.back())) return false;
    if (words.empty()) return sample_.fits(line) || sample_.has_figure(line);
    // Beside a label, a lone letter is a flag, such as the T of a trace of rain.
    const std::string_view label = line.cells.front();
    const bool has_label = !sample_.is_data(0) && sample_.is_word(label) && !is_unit(label);
    if (has_label && words.size() == 1 && words[0].size() == 1) return true;
    if (heads_times(line) || std::ranges::any_of(words, is_unit)) return false;
    const auto is_spelt_gap = [&](auto cell) { return !cell.empty() && !sample_.is_word(cell); };
    if (sample_.fits(line) && any_read(line, is_spelt_gap)) return true;
    // Units and names differ from column to column; one unknown word may be a failed reading.
    return !flags_.header && (sample_.has_figure(line) || (sample_.fits(line) && are_alike(words)));
  }

  // The line right above has a word over each of this one's, and is no row.
  [[nodiscard]] bool is_under_names(std::size_t index) const {
    if (index == 0) return false;
    const Line &above = lines_[index - 1], &line = lines_[index];
    return sample_.fits(above) && above.touches(line) && !words_in(above).empty() &&
           words_in(above).size() >= words_in(line).size() && !has_read_figure(above);
  }

  // Two lines of text, each with one word over the values, are mostly a title and a name.
  [[nodiscard]] bool is_name_under_title(std::size_t index) const {
    const Line &above = lines_[index - 1], &line = lines_[index];
    const Words words = words_in(line);
    if (words.size() != 1 || are_failures(words) || sample_.has_figure(line)) return false;
    const std::string_view title = source_.text_of(above);
    if (sample_.width > 1 && sample_.dialect.separator != Separator::spaces)
      return title.find(", ") != title.npos;
    const auto is_small = [](unsigned char c) { return std::islower(c) != 0 || c >= 0x80; };
    return std::ranges::any_of(words[0], is_small) || has_space(above.cells[0]);
  }

  [[nodiscard]] bool is_title(const Line& line, const Line& below) const {
    if (line.touches(below) || !sample_.is_word(line.cells.front())) return false;
    const bool is_padded = below.is_under_empty_row && line.has_only_first_cell();
    return !sample_.fits(line) || is_padded || (has_word_for_key(line) && has_read_figure(line));
  }

  // Under --time, "start,1" is a header only if it tops the table and its numbers are whole.
  [[nodiscard]] bool may_have_word_for_time(std::size_t index) const {
    const Line& line = lines_[index];
    if (form_.times.empty() || !sample_.fits(line) || !has_read_figure(line)) return false;
    const auto has_fraction = [&](auto cell) {
      return sample_.is_number(cell) && first_mark(cell) != 0;
    };
    const bool is_lower = index > 0 && lines_[index - 1].touches(line) &&
                          sample_.fits(lines_[index - 1]) &&
                          !lines_[index - 1].has_only_first_cell();
    return is_lower || any_read(line, has_fraction);
  }

  [[nodiscard]] bool joins_rows(std::size_t index) const {
    const Line& line = lines_[index];
    if (is_title(line, lines_[index + 1])) return false;
    if (may_have_word_for_time(index)) return true;
    if (!is_under_names(index)) return is_row_alone(line);
    return is_row_under_names(line) && !is_name_under_title(index);
  }

  // If there is none, the line whose bad cell is best worth an error.
  [[nodiscard]] std::size_t first_sure_row() const {
    const auto is_sure = [&](const Line& line) {
      if (!form_.times.empty() && has_time(line)) return true;
      return sample_.fits(line) && !has_word_for_key(line) &&
             any_read(line, [](auto cell) { return !cell.empty(); }) &&
             !any_read(line, [&](auto cell) { return !sample_.is_value(cell); });
    };
    const auto sure = std::ranges::find_if(lines_, is_sure);
    if (sure != lines_.end()) return sure - lines_.begin();
    const std::size_t full = sample_.first_full_line();
    return full < lines_.size() ? full : std::min<std::size_t>(1, lines_.size() - 1);
  }

  // Rows and units may lie between the names and the lines of --lines.
  void find_header_above_lines() {
    for (const Line& line : lines_above(source_.text, sample_.dialect, form_.body.line)) {
      const bool has_names =
          !line.is_comment && sample_.fits(line) && !has_read_figure(line) && !is_row_alone(line);
      const bool is_lower = form_.header.line > 0 && form_.header.next.line == line.start.line;
      if (has_names && !(is_lower && is_row_under_names(line)))
        form_.header = header_of(line, sample_.width);
      if (form_.header.line > 0 && sample_.fits(line) && has_read_figure(line)) return;
    }
  }

  const Source& source_;
  const TableFlags& flags_ = source_.options.table;
  Form& form_;
  const Sample& sample_ = form_.sample;
  const std::vector<Line>& lines_ = sample_.lines;
  std::vector<bool> is_read_ = std::vector<bool>(sample_.width);
  std::set<std::string_view> words_among_data_;
};

}  // namespace

void find_body(const Source& source, Form& form) { Top(source, form).find_body(); }

void find_header_and_body(const Source& source, Form& form) {
  Top(source, form).find_header_and_body();
  if (form.header.line > 0 || source.options.table.first_line) return;
  check_for_cut_numbers(source, form);
  check_for_row_numbers(source, form);
  check_first_row(source, form);
}

}  // namespace clsift::io
