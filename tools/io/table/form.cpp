#include "io/table/form.hpp"

#include <algorithm>
#include <numeric>

#include "io/table/first_row.hpp"
#include "io/table/top.hpp"

namespace clsift::io {
namespace {

std::string describe_names(const Names& names) {
  constexpr std::size_t kMostListed = 100;
  if (names.empty()) return "with no header";
  Names listed(std::min(names.size(), kMostListed));
  std::transform(names.begin(), names.begin() + std::ssize(listed), listed.begin(), quote);
  const std::size_t more = names.size() - listed.size();
  return fmt::format("named {}{}", fmt::join(listed, ", "),
                     more > 0 ? fmt::format(" and {} more", more) : "");
}

// The topmost of the lines right above the data, since units stand below the names.
Names likeliest_names(const std::vector<Header>& headers) {
  if (headers.empty()) return {};
  const auto top = std::ranges::adjacent_find(headers, [](const Header& low, const Header& high) {
    return high.next.line != low.line || high.names.size() != low.names.size() ||
           std::ranges::count(high.names, "") > std::ranges::count(low.names, "");
  });
  return (top != headers.end() ? *top : headers.back()).names;
}

class FormFinder {
 public:
  explicit FormFinder(const Source& source) : source_(source) {
    for (std::size_t start = 0, end = 0; options_.time_column && end != std::string::npos;
         start = end + 1) {
      end = options_.time_column->find(',', start);
      wanted_times_.push_back(options_.time_column->substr(start, end - start));
    }
  }

  Form find() {
    take_sample();
    if (sample_.lines.size() == 1 && !options_.columns.empty()) sample_.keep_empty_column();
    if (flags_.header) {
      take_stated_header();
    } else if (!choose({}) && !find_named_header() && !choose_all_instead()) {
      check_for_cut_numbers(source_, form_);
      refuse_columns(likeliest_names(possible_headers(source_.text, sample_)));
    }
    if (flags_.header || form_.header.line > 0) {
      fit_to_header();
      find_body(source_, form_);
    } else {
      find_header_and_body(source_, form_);
    }
    check_for_lone_label(source_, form_);
    return std::move(form_);
  }

 private:
  void take_sample() {
    const std::int64_t header = flags_.header.value_or(0);
    if (header > 0 && start_of_line(source_.text, header).offset == source_.text.size())
      source_.refuse(fmt::format(" ends before line {}, which --header names", header));
    const std::int64_t first = std::max(header + 1, flags_.first_line.value_or(1));
    form_.body = start_of_line(source_.text, first);
    sample_ = sample_table(source_.text, flags_, form_.body);
    if (!sample_.lines.empty()) return;
    if (first > 1) source_.refuse(fmt::format(" holds no numbers below line {}", first - 1));
    const bool has_comments = !lines_above(source_.text, sample_.dialect, INT64_MAX).empty();
    source_.refuse(" is empty: it holds no numbers",
                   has_comments ? "--comment none reads its comments as rows" : "");
  }

  void take_stated_header() {
    if (*flags_.header > 0) {
      const auto readings =
          readings_of(source_.text, sample_, start_of_line(source_.text, *flags_.header));
      const auto best =
          std::ranges::find_if(readings, [&](auto& one) { return choose(one.names); });
      form_.header = best != readings.end() ? *best : readings.front();
      if (form_.header.names.empty())
        source_.refuse(*flags_.header, "is empty, but --header names it", "");
    }
    if (!choose(form_.header.names) && !choose_all_instead()) refuse_columns(form_.header.names);
  }

  bool find_named_header() {
    const auto is_name = [&](auto& word) { return sample_.is_word(word) || word == "Null"; };
    const bool only_numbers = std::ranges::none_of(options_.columns, is_name) &&
                              std::ranges::none_of(wanted_times_, is_name);
    const auto take = [&](const Header& header, bool any_case) {
      if (choose(header.names, any_case)) form_.header = header;
      return form_.header.line > 0;
    };
    std::vector<Line> lines = lines_above(source_.text, sample_.dialect, form_.body.line);
    lines.insert(lines.end(), sample_.lines.begin(), sample_.lines.end());
    for (const Line& line : lines) {
      if (line.is_comment || !sample_.fits(line)) continue;
      if (std::ranges::any_of(line.cells, is_name) && take(header_of(line, sample_.width), false))
        return true;
      // Further down, a name such as 2020 would be found among the data.
      if (only_numbers) break;
    }
    for (const Header& header : possible_headers(source_.text, sample_)) {
      const bool fits = header.names.size() == sample_.width;
      if (form_.header.line > 0) {
        if (fits) check_rival(header);
      } else if (fits || !only_numbers) {  // A number counts only columns that the data has.
        take(header, true);
      }
    }
    return form_.header.line > 0;
  }

  // A comment in prose may have a name, and as many words as the table has columns.
  void check_rival(const Header& rival) {
    const Columns columns = form_.columns, times = form_.times;
    if (!choose(rival.names) || (form_.columns == columns && form_.times == times)) return;
    source_.refuse(
        rival.line,
        fmt::format("and line {} have the names in different columns", form_.header.line),
        fmt::format("say which with --header {} or --header {}", rival.line, form_.header.line));
  }

  // A header may name columns that the data leaves out at its end, but no fewer than it has.
  void fit_to_header() {
    Names& names = form_.header.names;
    if (names.size() == sample_.width + 1 && sample_.keep_empty_column()) choose(names);
    const bool may_be_split = sample_.dialect.separator == Separator::spaces;
    if (names.empty() || names.size() == sample_.width) return;
    if (names.size() > sample_.width && !may_be_split) return;
    check_for_cut_numbers(source_, form_);
    if (names.size() == 1) return names.clear();
    source_.refuse(
        form_.header.line,
        fmt::format("has {} names, but most lines have {} cells", names.size(), sample_.width),
        "--header 0 reads the file without names, and --columns then takes numbers");
  }

  // Takes the columns of --columns and --time, if `names` has them all.
  bool choose(const Names& names, bool any_case = true) {
    return choose(options_.columns, names, any_case);
  }

  bool choose_all_instead() {
    return options_.columns_optional && choose({}, form_.header.names, true);
  }

  bool choose(const Names& wanted, const Names& names, bool any_case) {
    Choice choice = find_columns(wanted, names, sample_.width, any_case);
    if (choice.unknown) return false;
    const Choice times = find_times(names, any_case);
    if (times.unknown) return false;
    if (times.columns.size() > 2)
      bad_input("--time takes one column, or two for a date and a clock");
    if (wanted.empty()) {
      choice.columns.resize(sample_.width);
      std::iota(choice.columns.begin(), choice.columns.end(), std::size_t{0});
    }
    for (const std::size_t time : times.columns) std::erase(choice.columns, time);
    if (choice.columns.empty()) source_.refuse(" has no column to read besides that of --time");
    form_.columns = std::move(choice.columns);
    form_.times = times.columns;
    return true;
  }

  // Here a number goes before a name, since pandas' "0" is not the column of its index.
  [[nodiscard]] Choice find_times(const Names& names, bool any_case) const {
    const Choice by_number = find_columns(wanted_times_, {}, sample_.width, false);
    return by_number.unknown ? find_columns(wanted_times_, names, sample_.width, any_case)
                             : by_number;
  }

  [[noreturn]] void refuse_columns(const Names& names) const {
    const auto time = find_times(names, true).unknown;
    const auto column = find_columns(options_.columns, names, sample_.width, true).unknown;
    const bool is_time = time || options_.columns.empty();
    const std::string word = is_time ? time.value_or(options_.time_column.value_or(""))
                                     : column.value_or(options_.columns.front());
    const auto is_garbled = [](const std::string& name) { return printable(name) != name; };
    const char* hint = std::ranges::any_of(names, is_garbled)
                           ? kEncodingHint
                           : "--header and --separator say where the names are";
    bad_input(fmt::format("{} has {}, but the columns of {} are 0 to {}, {}; {}",
                          is_time ? "--time" : "--columns", quote(word), source_.name,
                          sample_.width - 1, describe_names(names), hint));
  }

  const Source& source_;
  const ReadOptions& options_ = source_.options;
  const TableFlags& flags_ = options_.table;
  Names wanted_times_;
  Form form_;
  Sample& sample_ = form_.sample;
};

}  // namespace

Form find_form(const Source& source) { return FormFinder(source).find(); }

}  // namespace clsift::io
