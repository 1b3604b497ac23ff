#include "io/table_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <optional>
#include <unordered_map>

#include "io/calendar.hpp"
#include "io/errors.hpp"
#include "io/number.hpp"
#include "io/table_sample.hpp"

namespace clsift::io {
namespace {

using Columns = std::vector<std::size_t>;

// What people write for a missing value. They are errors, and must not pass for a column's name.
constexpr std::array<std::string_view, 7> kPlaceholders = {"N/A",  "n/a", "null", "NULL",
                                                           "None", "-",   "?"};

// A number, or a bad one such as 1.2.3 or a date: digits, and no letter of any alphabet.
bool looks_like_data(std::string_view cell) {
  if (std::find(kPlaceholders.begin(), kPlaceholders.end(), cell) != kPlaceholders.end()) {
    return true;
  }
  constexpr std::string_view kMinusSign = "\u2212";
  if (is_number(cell) || starts_with_spreadsheet_error(cell) || cell.starts_with(kMinusSign))
    return true;
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0 || c >= 0x80; };
  return cell.find_first_of("0123456789") != std::string_view::npos &&
         std::none_of(cell.begin(), cell.end(), is_letter);
}

std::vector<std::string> names_of(const Line& header) {
  std::vector<std::string> names;
  for (const std::string_view cell : header.cells) names.push_back(without_doubled_quotes(cell));
  return names;
}

// The columns that --columns asks for, up to the first that is not there. A name goes before a
// number, and the first of equal names before the others.
Columns find_columns(const std::vector<std::string>& wanted, const std::vector<std::string>& names,
                     std::size_t width) {
  std::unordered_map<std::string_view, std::uint64_t> by_name(names.size());
  for (std::size_t column = 0; column < names.size(); ++column) {
    by_name.emplace(names[column], column);
  }
  Columns columns;
  for (const std::string& word : wanted) {
    const auto named = by_name.find(word);
    const auto column =
        named != by_name.end() ? named->second : parse_number<std::uint64_t>(word, false);
    if (!column || *column >= width) break;
    columns.push_back(*column);
  }
  return columns;
}

// The same, if there are all of them.
std::optional<Columns> choose(const std::vector<std::string>& wanted,
                              const std::vector<std::string>& names, std::size_t width) {
  Columns columns = find_columns(wanted, names, width);
  if (columns.size() < wanted.size()) return std::nullopt;
  return columns;
}

std::string describe_names(const std::vector<std::string>& names) {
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

class FormFinder {
 public:
  FormFinder(std::string_view text, const std::string& name, const ReadOptions& options)
      : text_(text), sample_(sample_table(text)), name_(name), options_(options) {}

  TableForm find() {
    if (lines().empty()) bad_input(name_ + " is empty: it holds no numbers");
    form_.separator = sample_.separator;
    form_.width = sample_.width;
    drop_final_separator();
    if (options_.time_column && find_time()) {
      const auto columns = choose(options_.columns, form_.names, form_.width);
      if (!columns) refuse_columns();
      take_columns(columns->empty() ? all_columns() : *columns);
    } else if (options_.columns.empty()) {
      read_all_columns();
    } else if (const auto columns = choose(options_.columns, {}, form_.width)) {
      take_columns(*columns);
      find_header();
    } else if (!find_header_with_names()) {
      read_all_columns();
      if (!options_.columns_optional) refuse_columns();
    }
    if (form_.final_separator && form_.names.empty()) {
      options_.warn(name_ + ": the last column is empty in every line, and is left out");
    }
    return form_;
  }

 private:
  [[nodiscard]] const std::vector<Line>& lines() const { return sample_.lines; }
  [[nodiscard]] bool fits(const Line& line) const { return line.cells.size() == form_.width; }

  template <class Predicate>
  [[nodiscard]] bool any_chosen(const Line& line, Predicate predicate) const {
    return std::any_of(form_.columns.begin(), form_.columns.end(),
                       [&](std::size_t column) { return predicate(line.cells[column]); });
  }

  // A last column with no name and no value comes from a separator that ends each line.
  void drop_final_separator() {
    if (lines().size() < 2) return;
    LineReader reader(text_, form_.separator);
    for (Line line; reader.read(line);) {
      if (fits(line) && !line.cells.back().empty()) return;
    }
    for (Line& line : sample_.lines) {
      if (fits(line)) line.cells.pop_back();
    }
    --form_.width;
    form_.final_separator = true;
  }

  [[nodiscard]] Columns all_columns() const {
    Columns all(form_.width);
    std::iota(all.begin(), all.end(), std::size_t{0});
    return all;
  }

  void take_columns(Columns columns) {
    if (form_.time) std::erase(columns, *form_.time);
    if (form_.time && columns.empty())
      bad_input(name_ + " has no column to read besides that of --time");
    form_.columns = std::move(columns);
  }

  void read_all_columns() {
    take_columns(all_columns());
    find_header();
  }

  // Says whether it is found by name, which finds the header too.
  bool find_time() {
    const std::string& wanted = *options_.time_column;
    const auto number = parse_number<std::uint64_t>(wanted, false);
    for (const Line& line : lines()) {
      if (number || !fits(line)) continue;
      const std::vector<std::string> names = names_of(line);
      const auto named = std::ranges::find(names, wanted);
      if (named == names.end()) continue;
      form_.time = named - names.begin();
      take_header(line);
      return true;
    }
    if (!number || *number >= form_.width) {
      const auto first =
          std::ranges::find_if(lines(), [&](const Line& line) { return fits(line); });
      const bool has_names =
          first != lines().end() && std::ranges::none_of(first->cells, looks_like_data);
      refuse("--time", wanted, has_names ? names_of(*first) : std::vector<std::string>{});
    }
    form_.time = *number;
    return false;
  }

  bool find_header_with_names() {
    const auto is_name = [](std::string_view cell) {
      return !is_value(cell) && !looks_like_data(cell);
    };
    const bool only_numbers =
        std::none_of(options_.columns.begin(), options_.columns.end(), is_name);
    for (const Line& line : lines()) {
      if (!fits(line)) continue;
      const auto columns = choose(options_.columns, names_of(line), form_.width);
      if (columns && std::any_of(line.cells.begin(), line.cells.end(), is_name)) {
        take_columns(*columns);
        take_header(line);
        return true;
      }
      // Further down, a name such as 2020 would be found among the data.
      if (only_numbers) break;
    }
    return false;
  }

  void take_header(const Line& line) {
    form_.names = names_of(line);
    form_.body = line.next;
  }

  [[nodiscard]] bool has_time(const Line& line) const {
    if (!form_.time || !fits(line)) return false;
    const std::string_view cell = line.cells[*form_.time];
    return looks_like_data(cell) || starts_with_date(cell);
  }

  // The first line that is surely data; else a line whose bad cell is worth an error.
  [[nodiscard]] std::size_t first_data_line() const {
    const auto is_word = [](std::string_view cell) { return !is_value(cell); };
    const auto has_text = [](std::string_view cell) { return !cell.empty(); };
    auto found = std::find_if(lines().begin(), lines().end(), [&](const Line& line) {
      return has_time(line) ||
             (fits(line) && any_chosen(line, has_text) && !any_chosen(line, is_word));
    });
    if (found == lines().end()) {
      found = std::find_if(lines().begin(), lines().end(), [&](const Line& line) {
        return fits(line) && std::any_of(line.cells.begin(), line.cells.end(), looks_like_data);
      });
    }
    if (found != lines().end()) return static_cast<std::size_t>(found - lines().begin());
    if (lines().size() > 1) return 1;
    bad_input(fmt::format("{} holds no numbers: it has only line {}, where column 1 is {}", name_,
                          lines().front().number, quote(lines().front().cells.front())));
  }

  // A header has a word where the data has a value, and no number in a column that is read.
  [[nodiscard]] bool is_header(const Line& line, const Line& data) const {
    if (!fits(line) || any_chosen(line, looks_like_data)) return false;
    if (!fits(data) || any_chosen(line, [](auto cell) { return !is_value(cell); })) return true;
    for (std::size_t column = 0; column < form_.width; ++column) {
      if (is_number(data.cells[column]) && !is_value(line.cells[column])) return true;
    }
    return false;
  }

  // Such as "date,400,500". Under another header, it is a sample that lacks its time.
  [[nodiscard]] bool is_header_of_numbers(std::size_t index) const {
    return index + 1 < lines().size() && has_time(lines()[index + 1]) && fits(lines()[index]) &&
           !has_time(lines()[index]) && (index == 0 || !fits(lines()[index - 1]));
  }

  // Walks up from the first good line. What resembles data joins the body, so that a bad line at
  // the top is an error there, not a title.
  void find_header() {
    const std::size_t first = first_data_line();
    if (is_header_of_numbers(first)) {
      options_.warn(fmt::format("{}, line {} is taken as the header, because it has no time", name_,
                                lines()[first].number));
      return take_header(lines()[first]);
    }
    for (std::size_t index = first; index-- > 0;) {
      const Line& line = lines()[index];
      if (is_header(line, lines()[first])) {
        if (index > 0) warn_of_second_header(lines()[index - 1], line);
        return take_header(line);
      }
      if (fits(line) || looks_like_data(line.cells.front())) continue;
      form_.body = line.next;
      return warn_of_title(line, lines()[index + 1]);
    }
  }

  // With one column, nothing tells a title over a header from a header over a bad first sample.
  void warn_of_second_header(const Line& above, const Line& header) const {
    if (form_.columns.size() > 1 || !fits(above) || above.next.line != header.number) return;
    options_.warn(fmt::format(
        "{}, line {}: {} is taken as the column's name, and what is above it as a title", name_,
        header.number, quote(header.cells[form_.columns.front()])));
  }

  void warn_of_title(const Line& title, const Line& data) const {
    if (title.next.line != data.number) return;
    const bool may_be_decimal = form_.separator == Separator::comma && form_.width == 2;
    options_.warn(fmt::format(
        "{}, line {} is taken as a title, because it does not have the table's {} cells{}", name_,
        title.number, form_.width,
        may_be_decimal ? "; if the commas are decimal ones, end each line with a semicolon" : ""));
  }

  [[noreturn]] void refuse_columns() const {
    const auto& wanted = options_.columns;
    const std::size_t known = find_columns(wanted, form_.names, form_.width).size();
    refuse("--columns", known < wanted.size() ? wanted[known] : wanted.front(), form_.names);
  }

  [[noreturn]] void refuse(std::string_view flag, const std::string& word,
                           const std::vector<std::string>& names) const {
    bad_input(fmt::format("{} has {}, but the columns of {} are 0 to {}, {}", flag, quote(word),
                          name_, form_.width - 1, describe_names(names)));
  }

  std::string_view text_;
  TableSample sample_;
  const std::string& name_;
  const ReadOptions& options_;
  TableForm form_;
};

}  // namespace

TableForm find_table_form(std::string_view text, const std::string& name,
                          const ReadOptions& options) {
  return FormFinder(text, name, options).find();
}

}  // namespace clsift::io
