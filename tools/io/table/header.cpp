#include "io/table/header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "io/calendar.hpp"
#include "io/errors.hpp"

namespace clsift::io {
namespace {

using Test = bool (TableSample::*)(std::string_view) const;

bool has_text(std::string_view cell) { return !cell.empty(); }

class HeaderFinder {
 public:
  explicit HeaderFinder(TableForm& form)
      : form_(form), sample_(form.sample), lines_(sample_.lines) {}

  // Walks up from the first good line. What resembles data joins the body, so that a bad line at
  // the top is an error there, not a title.
  void guess() {
    const std::size_t first = first_data_line();
    if (is_header_of_numbers(first)) {
      doubt(lines_[first], "is taken as the header, because it has no time",
            "--header 0 takes it as data");
      return take_header(lines_[first]);
    }
    for (std::size_t index = first; index-- > 0;) {
      const Line& line = lines_[index];
      const Line& below = lines_[index + 1];
      if (is_title_of_sheet(line, below)) {
        form_.body = below.start;
        break;
      }
      const bool is_under_names = index > 0 && sample_.fits(lines_[index - 1]);
      if (is_under_names && sample_.fits(line) && has_date(line)) continue;
      if (is_header(line, lines_[first])) {
        if (any_chosen(line, [](auto cell) { return cell == "Null"; }))
          doubt(line, "Null is taken as a name", "--header 0 takes it as a missing value");
        if (index > 0) doubt_second_header(lines_[index - 1], line);
        return take_header(line);
      }
      if (sample_.fits(line) || sample_.looks_like_data(line.cells.front())) continue;
      if (heads_narrower_lines(line, below)) {
        sample_.width = line.cells.size();
        return take_header(line);
      }
      form_.body = line.next;
      doubt_title(line, below);
      break;
    }
    doubt_first_row();
  }

  void skip_units() {
    const std::size_t full = sample_.first_full_line();
    const Columns data_columns = sample_.data_columns();
    std::set<std::string_view> words;
    Tally skipped;
    TextPosition body = form_.body;
    bool has_unreadable = false;
    for (std::size_t index = first_of_body(); index < full && full < lines_.size(); ++index) {
      const Line& line = lines_[index];
      const auto own = words_in(line, data_columns);
      if (any(line, &TableSample::is_figure) || (own.empty() && sample_.fits(line))) break;
      words.insert(own.begin(), own.end());
      has_unreadable |= !sample_.fits(line) ||
                        any_chosen(line, [&](auto cell) { return !sample_.is_value(cell); });
      skipped.add(line.start.line);
      body = line.next;
    }
    // Words may be those of failed readings, but then the row would still have its time.
    const bool is_sure = words.size() > 1 && sample_.width > 1 && data_columns.front() == 0;
    if (!is_sure && (!has_unreadable || sample_.notation.takes_any_as_missing())) return;
    form_.body = body;
    if (is_sure) return;
    form_.doubts.push_back(
        {skipped.first_line, "is skipped, as a line of units under the header" + skipped.others(),
         fmt::format("--header {} says so, and --missing names words for a missing value",
                     form_.header.line)});
  }

  void skip_to_data() {
    auto first = std::ranges::find_if(lines_, [&](const Line& line) {
      const std::string_view start = line.cells.front();
      return sample_.is_figure(start) || starts_with_date(start) || has_time(line) ||
             any_chosen(line, [&](auto cell) { return sample_.is_figure(cell); });
    });
    // NaN is no figure, but its line is a sample.
    const Columns data_columns = sample_.data_columns();
    const auto may_be_row = [&](const Line& line) {
      return sample_.fits(line) && words_in(line, data_columns).empty();
    };
    const auto is_spelt_out = [&](auto cell) {
      return has_text(cell) && sample_.notation.is_missing_word(cell);
    };
    for (auto line = first; line != lines_.begin() && may_be_row(line[-1]);) {
      if (any_chosen(*--line, is_spelt_out)) first = line;
    }
    if (first == lines_.end()) {
      // Reading them will say what is wrong.
      form_.body = lines_.front().start;
      return;
    }
    if (first != lines_.begin() &&
        (may_be_row(first[-1]) || sample_.notation.takes_any_as_missing()))
      doubt(first[-1], "is skipped, because it has no number",
            "NaN there, or a word of --missing, would keep it");
    form_.body = first->start;
  }

 private:
  [[nodiscard]] bool any(const Line& line, Test test) const {
    return std::ranges::any_of(line.cells, [&](auto cell) { return (sample_.*test)(cell); });
  }

  template <class Predicate>
  [[nodiscard]] bool any_chosen(const Line& line, Predicate predicate) const {
    return std::ranges::any_of(form_.columns, [&](std::size_t column) {
      return column < line.cells.size() && predicate(line.cells[column]);
    });
  }

  [[nodiscard]] std::vector<std::string_view> words_in(const Line& line,
                                                       const Columns& columns) const {
    std::vector<std::string_view> words;
    for (const std::size_t column : columns) {
      if (column < line.cells.size() && sample_.is_word(line.cells[column]))
        words.push_back(line.cells[column]);
    }
    return words;
  }

  [[nodiscard]] std::size_t first_of_body() const {
    return std::ranges::count_if(
        lines_, [&](const Line& line) { return line.start.offset < form_.body.offset; });
  }

  [[nodiscard]] bool has_time(const Line& line) const {
    if (!form_.time || !sample_.fits(line) || *form_.time >= sample_.width) return false;
    const std::string_view cell = line.cells[*form_.time];
    return sample_.looks_like_data(cell) || starts_with_date(cell);
  }

  [[nodiscard]] bool has_date(const Line& line) const {
    return sample_.is_figure(line.cells.front()) && !sample_.is_number(line.cells.front());
  }

  // The first line that is surely data; else a line whose bad cell is worth an error.
  [[nodiscard]] std::size_t first_data_line() const {
    auto found = std::ranges::find_if(lines_, [&](const Line& line) {
      return has_time(line) ||
             (sample_.fits(line) && any_chosen(line, has_text) &&
              !any_chosen(line, [&](auto cell) { return !sample_.is_value(cell); }));
    });
    if (found == lines_.end()) {
      found = std::ranges::find_if(lines_, [&](const Line& line) {
        return sample_.fits(line) && any(line, &TableSample::looks_like_data);
      });
    }
    return found != lines_.end() ? found - lines_.begin() : lines_.size() > 1 ? 1 : 0;
  }

  // Such as "date,400,500". Under another header, it is a sample that lacks its time.
  [[nodiscard]] bool is_header_of_numbers(std::size_t index) const {
    return index + 1 < lines_.size() && has_time(lines_[index + 1]) &&
           sample_.fits(lines_[index]) && !has_time(lines_[index]) &&
           (index == 0 || !sample_.fits(lines_[index - 1]));
  }

  // A header has a word where the data has a value, and no number in a column that is read.
  [[nodiscard]] bool is_header(const Line& line, const Line& data) const {
    const auto looks_like_data = [&](auto cell) { return sample_.looks_like_data(cell); };
    if (!sample_.fits(line) || any_chosen(line, looks_like_data)) return false;
    if (!sample_.fits(data) || any_chosen(line, [&](auto cell) { return !sample_.is_value(cell); }))
      return true;
    for (std::size_t column = 0; column < sample_.width; ++column) {
      if (sample_.is_number(data.cells[column]) && !sample_.is_value(line.cells[column]))
        return true;
    }
    return false;
  }

  // A spreadsheet pads it with separators, and so the empty row under it.
  [[nodiscard]] bool is_title_of_sheet(const Line& line, const Line& below) const {
    return below.is_under_empty_row && sample_.width > 1 && sample_.is_word(line.cells.front()) &&
           std::ranges::count_if(line.cells, has_text) == 1;
  }

  // Then it is the wider lines that have extra cells, even if they are the most.
  [[nodiscard]] bool heads_narrower_lines(const Line& line, const Line& below) const {
    const std::size_t count = line.cells.size();
    return count > 1 && count < sample_.width && below.cells.size() == count &&
           !any(line, &TableSample::looks_like_data);
  }

  void take_header(const Line& line) {
    form_.header = header_of(line);
    form_.body = line.next;
  }

  // With one column, or beside a number, nothing tells a title over a header from a header over a
  // bad first sample.
  void doubt_second_header(const Line& above, const Line& header) {
    const bool is_clear = form_.columns.size() > 1 && !any(header, &TableSample::is_figure);
    if (is_clear || !sample_.fits(above) || above.next.line != header.start.line) return;
    doubt(header,
          quote(header.cells[form_.columns.front()]) +
              " is taken as the column's name, and what is above it as a title",
          "--header names the line of the names, and --missing a word for a missing value");
  }

  void doubt_title(const Line& title, const Line& data) {
    if (title.next.line != data.start.line) return;
    const Separator separator = sample_.dialect.separator;
    const bool may_be_one_number = title.cells.size() == 1 && (separator == Separator::comma ||
                                                               separator == Separator::spaces);
    doubt(title,
          fmt::format("is taken as a title, because it does not have the table's {} cells",
                      sample_.width),
          may_be_one_number
              ? "if each line is one number, give --decimal or --thousands; else --header 0"
              : fmt::format("--header {} takes it as the names", title.start.line));
  }

  // A row of years, or pandas' "0,1,2" over values with fractions. A label may lead it.
  [[nodiscard]] bool counts_the_columns(std::size_t index) const {
    const std::size_t labels = sample_.is_word(lines_[index].cells.front()) ? 1 : 0;
    const auto cells = std::span(lines_[index].cells).subspan(labels);
    const auto first =
        cells.size() > 1 ? parse_number<std::int32_t>(cells.front(), false) : std::nullopt;
    for (std::int64_t column = 0; first && column < std::ssize(cells); ++column) {
      if (cells[column] != std::to_string(*first + column)) return false;
    }
    const bool are_years = first >= 1900 && first <= 2100;
    return are_years ||
           (first &&
            std::ranges::all_of(std::span(lines_[index + 1].cells).subspan(labels), [](auto cell) {
              return is_missing(cell) || cell.find_first_of(".,") != std::string_view::npos;
            }));
  }

  void doubt_first_row() {
    const std::size_t first = first_of_body();
    if (first + 1 >= lines_.size() || !sample_.fits(lines_[first])) return;
    const auto has_start = [](const Line& line) { return has_text(line.cells.front()); };
    const bool lacks_index_name = !has_start(lines_[first]) &&
                                  std::all_of(lines_.begin() + first + 1, lines_.end(), has_start);
    const bool has_words = !words_in(lines_[first], sample_.data_columns()).empty();
    std::size_t end = has_words ? std::max(first, sample_.first_full_line()) : first;
    if (end == first && (lacks_index_name || counts_the_columns(first))) ++end;
    if (end == first || end == lines_.size()) return;
    doubt(lines_[first], "is read as data, but is unlike the lines below it",
          fmt::format("--header {} takes line {} as the names, and --header 0 ends this warning",
                      lines_[end - 1].start.line, lines_[end - 1].start.line));
  }

  void doubt(const Line& line, const std::string& what, const std::string& flags) {
    form_.doubts.push_back({line.start.line, what, flags});
  }

  TableForm& form_;
  TableSample& sample_;
  const std::vector<Line>& lines_;
};

}  // namespace

void guess_header(TableForm& form) { HeaderFinder(form).guess(); }
void skip_units(TableForm& form) { HeaderFinder(form).skip_units(); }
void skip_to_data(TableForm& form) { HeaderFinder(form).skip_to_data(); }

}  // namespace clsift::io
