#include "io/table/form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "io/errors.hpp"
#include "io/table/header.hpp"

namespace clsift::io {
namespace {

[[noreturn]] void refuse(const std::string& message, const std::string& advice = "") {
  throw TableFault(TableFault::Kind::form, message, advice);
}

class FormFinder {
 public:
  FormFinder(std::string_view text, const std::string& name, const ReadOptions& options)
      : text_(text), name_(name), options_(options), sample_(form_.sample) {}

  TableForm find() {
    if (options_.table.header) {
      take_stated_header(*options_.table.header);
    } else {
      take_sample({});
      find_header();
    }
    if (form_.final_separator && form_.header.line == 0)
      form_.doubts.push_back({0, "the last column is empty in every line, and is left out"});
    return form_;
  }

 private:
  void take_sample(TextPosition start) {
    sample_ = sample_table(text_, options_.table, start);
    if (sample_.lines.empty() && start.line == 1) refuse(name_ + " is empty: it holds no numbers");
    if (sample_.lines.empty())
      refuse(fmt::format("{} holds no numbers below line {}, which --header names", name_,
                         start.line - 1));
    drop_final_separator(start);
  }

  // A last column with no name and no value comes from a separator that ends each line.
  void drop_final_separator(TextPosition start) {
    if (sample_.lines.size() < 2 && start.line == 1) return;
    LineReader reader(text_, sample_.dialect, start);
    for (Line line; reader.read(line);) {
      if (sample_.fits(line) && !line.cells.back().empty()) return;
    }
    for (Line& line : sample_.lines) {
      if (sample_.fits(line)) line.cells.pop_back();
    }
    --sample_.width;
    form_.final_separator = true;
  }

  void take_stated_header(std::int64_t number) {
    const TextPosition start = start_of_line(text_, std::max<std::int64_t>(number, 1));
    if (start.line < number || (number > 0 && start.offset == text_.size()))
      refuse(fmt::format("--header is {}, but {} ends before that line", number, name_));
    take_sample(number == 0 ? start : start_of_line(text_, number + 1));
    if (number > 0) {
      std::vector<Header> readings = readings_of(text_, sample_, start);
      const auto best = std::ranges::find_if(readings, [&](auto& one) { return choose(one); });
      form_.header = best != readings.end() ? *best : readings.front();
      if (form_.header.names.empty())
        refuse(fmt::format("--header is {}, but that line of {} is empty", number, name_));
      std::erase_if(sample_.lines, [&](const Line& line) {
        return line.start.offset < form_.header.next.offset && &line != &sample_.lines.back();
      });
      fit_to_header();
    }
    if (!choose(form_.header) && !choose_all_instead()) refuse_columns(form_.header.names);
    skip_to_data(form_);
  }

  void find_header() {
    if (choose({})) return guess();
    if (find_header_with_names()) {
      form_.body = form_.header.next;
      fit_to_header();
      choose(form_.header);
      return skip_units(form_);
    }
    if (!choose_all_instead()) refuse_columns(likeliest_header(text_, sample_).names);
    guess();
  }

  void guess() {
    const Line& only = sample_.lines.front();
    const auto is_data = [&](auto cell) { return !cell.empty() && !sample_.is_word(cell); };
    if (sample_.lines.size() == 1 && std::ranges::none_of(only.cells, is_data))
      refuse(fmt::format("{} holds no numbers: it has only line {}, where column 1 is {}", name_,
                         only.start.line, quote(only.cells.front())));
    guess_header(form_);
    // The header may have made the table narrower.
    if (options_.columns.empty()) choose({});
  }

  bool find_header_with_names() {
    const auto is_word = [&](std::string_view cell) {
      return sample_.is_word(cell) || cell == "Null";
    };
    const bool only_numbers = std::ranges::none_of(options_.columns, is_word) &&
                              !is_word(options_.time_column.value_or(""));
    const auto take = [&](const Header& header, bool any_case) {
      if (choose(header, any_case)) form_.header = header;
      return form_.header.line != 0;
    };
    for (const Line& line : sample_.lines) {
      if (!sample_.fits(line)) continue;
      if (std::ranges::any_of(line.cells, is_word) && take(header_of(line), false)) return true;
      // Further down, a name such as 2020 would be found among the data.
      if (only_numbers) break;
    }
    for (const Header& header : possible_headers(text_, sample_)) {
      const bool fits = header.names.size() == sample_.width;
      if (form_.header.line != 0) {
        if (fits) doubt_rival(header);
      } else if (fits || !only_numbers) {  // A number counts only columns that the data has.
        take(header, true);
      }
    }
    return form_.header.line != 0;
  }

  // A comment in prose may have a name, and as many words as the table has columns.
  void doubt_rival(const Header& rival) {
    const Columns columns = find_columns(options_.columns, rival.names, sample_.width);
    if (columns.size() < options_.columns.size() ||
        columns == find_columns(options_.columns, form_.header.names, sample_.width))
      return;
    form_.doubts.push_back(
        {form_.header.line,
         fmt::format("is taken as the header, but line {} has those names in other columns",
                     rival.line),
         "--header says which"});
  }

  // For a header that has another width than the data.
  void fit_to_header() {
    Names& names = form_.header.names;
    if (form_.final_separator && names.size() > sample_.width && !names[sample_.width].empty() &&
        names.size() == sample_.width + 1) {
      // The empty last column has a name after all.
      sample_ = sample_table(text_, options_.table, form_.header.next);
      form_.final_separator = false;
    }
    const std::size_t count = names.size();
    const bool may_be_split = sample_.dialect.separator == Separator::spaces;
    if (count == sample_.width || (count > sample_.width && !may_be_split)) return;
    const bool may_have_cut_numbers = sample_.dialect.separator == Separator::comma;
    form_.doubts.push_back(
        {form_.header.line,
         fmt::format("has {} name{}, but most lines have {} cells; {}", count,
                     count == 1 ? "" : "s", sample_.width,
                     count == 1             ? "it is taken as a title"
                     : may_have_cut_numbers ? "the names are matched from the left, which is wrong "
                                              "if numbers hold commas and lack quotes"
                                            : "the names are matched from the left"),
         count == 1 ? "if each line is one number, give --decimal or --thousands"
                    : "--header 0 with --columns by number needs no names"});
    if (count == 1) names.clear();
    if (count > 1 && options_.columns.empty()) sample_.width = std::min(count, sample_.width);
  }

  // Takes the columns of --columns and --time, if `header` has them all.
  bool choose(const Header& header, bool any_case = true) {
    return choose(options_.columns, header.names, any_case);
  }

  bool choose_all_instead() {
    return options_.columns_optional && choose({}, form_.header.names, true);
  }

  bool choose(const Names& wanted, const Names& names, bool any_case) {
    Columns columns = find_columns(wanted, names, sample_.width, any_case);
    const auto time = find_time(names, any_case);
    if (columns.size() < wanted.size() || (options_.time_column && !time)) return false;
    if (wanted.empty()) {
      columns.resize(sample_.width);
      std::iota(columns.begin(), columns.end(), std::size_t{0});
    }
    if (time) std::erase(columns, *time);
    if (columns.empty()) refuse(name_ + " has no column to read besides that of --time");
    form_.columns = std::move(columns);
    form_.time = time;
    return true;
  }

  // Here a number goes before a name, since pandas' "0" is not the column of its index.
  [[nodiscard]] std::optional<std::size_t> find_time(const Names& names, bool any_case) const {
    if (!options_.time_column) return std::nullopt;
    Columns found = find_columns({*options_.time_column}, {}, sample_.width);
    if (found.empty())
      found = find_columns({*options_.time_column}, names, sample_.width, any_case);
    return found.empty() ? std::nullopt : std::optional(found.front());
  }

  [[noreturn]] void refuse_columns(const Names& names) const {
    const auto& wanted = options_.columns;
    const std::size_t known = find_columns(wanted, names, sample_.width).size();
    const bool is_time = options_.time_column && (wanted.empty() || !find_time(names, true));
    const std::string& word =
        is_time ? *options_.time_column : wanted[known < wanted.size() ? known : 0];
    refuse(fmt::format("{} has {}, but the columns of {} are 0 to {}, {}",
                       is_time ? "--time" : "--columns", quote(word), name_, sample_.width - 1,
                       describe_names(names)),
           names.empty() ? "give its number" : "");
  }

  std::string_view text_;
  const std::string& name_;
  const ReadOptions& options_;
  TableForm form_;
  TableSample& sample_;
};

}  // namespace

TableForm find_table_form(std::string_view text, const std::string& name,
                          const ReadOptions& options) {
  return FormFinder(text, name, options).find();
}

}  // namespace clsift::io
