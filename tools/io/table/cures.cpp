#include "io/table/cures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/calendar.hpp"
#include "io/errors.hpp"
#include "io/table/form.hpp"
#include "io/table/reader.hpp"

namespace clsift::io {
namespace {

using Kind = TableFault::Kind;
// Changes that are equally likely to be what the user wants.
using Rivals = std::vector<ReadOptions>;

// More different words than this are text, not spellings of a missing value.
constexpr std::size_t kMostWords = 4;

// What might get a reading past one fault.
class Candidates {
 public:
  Candidates(std::string_view text, const ReadOptions& given, const ReadOptions& tried,
             const TableFault& fault)
      : text_(text), given_(given), tried_(tried), fault_(fault) {
    if (fault.kind == Kind::form) {
      form_.sample = sample_table(text, tried.table);
    } else {
      form_ = find_table_form(text, "", tried);
    }
  }

  // The likeliest first.
  [[nodiscard]] std::vector<Rivals> all() const {
    switch (fault_.kind) {
      case Kind::form: return {marks(), headers_with_names(), separators()};
      case Kind::width:
        return {header(), blanks(), both(marks(), any_missing()), columns(), separators()};
      case Kind::type: return {header(), marks(), float64(), columns()};
      case Kind::word: break;
    }
    if (!holds_numbers(fault_.column)) return {marks(), header(), columns(), separators()};
    const bool is_placeholder = sample().looks_like_data(fault_.cell);
    return {marks(),
            is_placeholder ? both(missing_word(), header()) : both(header(), missing_word()),
            separators(), any_missing()};
  }

 private:
  static Rivals both(Rivals first, const Rivals& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  }

  template <class Change>
  [[nodiscard]] ReadOptions with(Change change) const {
    ReadOptions options = tried_;
    change(options);
    return options;
  }

  [[nodiscard]] const TableSample& sample() const { return form_.sample; }

  [[nodiscard]] std::size_t words_in(const Line& line) const {
    std::set<std::string_view> words;
    for (const std::size_t column : sample().data_columns()) {
      if (column < line.cells.size() && sample().is_word(line.cells[column]))
        words.insert(line.cells[column]);
    }
    return words.size();
  }

  // Judged from the whole sample.
  [[nodiscard]] bool holds_numbers(std::size_t column) const {
    std::set<std::string_view> words;
    std::int64_t numbers = 0, others = 0;
    for (const Line& line : sample().lines) {
      if (line.start.offset < form_.body.offset || column >= line.cells.size()) continue;
      const std::string_view cell = line.cells[column];
      if (sample().is_number(cell) || possible_thousands_mark(cell) != 0) {
        ++numbers;
      } else if (!sample().is_value(cell)) {
        words.insert(cell);
        ++others;
      }
    }
    return numbers > 0 && (numbers >= others || words.size() <= kMostWords);
  }

  // The mark of 2,500 may be either. Cells that are cut at it may be halves of one number.
  [[nodiscard]] Rivals marks() const {
    const TableFlags& flags = tried_.table;
    const Separator separator = sample().dialect.separator;
    const bool may_be_halves = fault_.kind != Kind::word && fault_.kind != Kind::type &&
                               flags.separator == 0 && form_.header.names.size() < 2;
    const auto cures = [&](const TableFlags& marks, char mark) {
      if (may_be_halves) return separator == static_cast<Separator>(mark);
      return fault_.cell.find_first_not_of("+-0123456789") != std::string::npos &&
             Notation(marks, separator == Separator::semicolon).number<double>(fault_.cell);
    };
    Rivals rivals;
    for (const char mark : {',', '.', ' ', '\''}) {
      const bool is_in_cell =
          may_be_halves || possible_thousands_mark(fault_.cell) == mark ||
          (sample().notation.takes_either_mark() && mark != ' ' && mark != '\'');
      if (flags.thousands == 0 && mark != flags.decimal && is_in_cell &&
          cures({.decimal = flags.decimal, .thousands = mark}, mark))
        rivals.push_back(with([&](ReadOptions& options) { options.table.thousands = mark; }));
    }
    if (flags.decimal == 0 && flags.thousands != ',' && flags.thousands != '.' &&
        cures({.decimal = ',', .thousands = flags.thousands}, ','))
      rivals.push_back(with([](ReadOptions& options) { options.table.decimal = ','; }));
    return rivals;
  }

  [[nodiscard]] ReadOptions with_header(std::int64_t line) const {
    return with([&](ReadOptions& options) { options.table.header = line; });
  }

  // For a fault above the first line that is surely data, or in an empty row there.
  [[nodiscard]] Rivals header() const {
    const std::vector<Line>& lines = sample().lines;
    const std::size_t full = sample().first_full_line();
    if (full == lines.size() || fault_.line >= lines[full].start.line) return {};
    if (full == 0) return tried_.table.header ? Rivals{} : Rivals{with_header(0)};
    const Line& above = lines[full - 1];
    const auto is_figure = [&](auto cell) { return sample().is_figure(cell); };
    const bool is_dated =
        is_figure(above.cells.front()) && !sample().is_number(above.cells.front());
    const bool is_flawed_row = sample().fits(above) && words_in(above) < 2 &&
                               std::ranges::any_of(above.cells, is_figure) &&
                               (form_.header.line > 0 || is_dated);
    if (is_flawed_row && fault_.line == above.start.line) return {};
    if (Rivals named = headers_with_names(); !named.empty()) return named;
    return words_in(above) > 0 ? Rivals{with_header(above.start.line)} : Rivals{};
  }

  // Such as one of numbers only, or the second line that has the names.
  [[nodiscard]] Rivals headers_with_names() const {
    Names wanted = tried_.columns;
    if (tried_.time_column) wanted.push_back(*tried_.time_column);
    if (tried_.table.header || find_columns(wanted, {}, sample().width).size() == wanted.size())
      return {};
    Rivals found;
    const std::size_t end = std::min(sample().first_full_line() + 1, sample().lines.size());
    for (std::size_t i = 0; i < end; ++i) {
      const Header header = header_of(sample().lines[i]);
      if (find_columns(wanted, header.names, sample().width).size() == wanted.size())
        found = {with_header(header.line)};
    }
    return found;
  }

  [[nodiscard]] Rivals columns() const {
    if (fault_.kind == Kind::width && holds_numbers(form_.columns.back())) return {};
    // Whoever names a column wants no other in its place.
    if (tried_.columns.size() == 1 && sample().is_word(tried_.columns.front())) return {};
    ReadOptions chosen = tried_;
    // The line right above the data may hold only units.
    Header header = form_.header;
    if (!tried_.table.header && tried_.columns.empty()) {
      const Header likeliest = likeliest_header(text_, sample());
      if (header.line > likeliest.line && likeliest.names.size() == header.names.size())
        chosen.table.header = (header = likeliest).line;
    }
    ReadOptions timed = chosen;
    timed.time_column = std::to_string(fault_.column);
    chosen.columns.clear();
    const std::set<std::size_t> read(form_.columns.begin(), form_.columns.end());
    const std::set<std::string> names(header.names.begin(), header.names.end());
    for (std::size_t column = 0; column < sample().width; ++column) {
      const bool is_open = read.size() == 1 || read.contains(column);
      if (!is_open || column == fault_.column || column == form_.time || !holds_numbers(column))
        continue;
      // Another column may have this one's number as its name.
      const std::string number = std::to_string(column);
      const bool is_taken = header.line == chosen.table.header && names.contains(number) &&
                            column < header.names.size();
      chosen.columns.push_back(is_taken ? header.names[column] : number);
    }
    if (chosen.columns.empty()) return {};
    const bool may_be_time = tried_.takes_times && !tried_.time_column && tried_.columns.empty() &&
                             fault_.kind == Kind::word && sample().is_figure(fault_.cell);
    return may_be_time ? Rivals{timed, chosen} : Rivals{chosen};
  }

  // For a table of tabs that was cut at runs of blanks.
  [[nodiscard]] Rivals blanks() const {
    if (sample().dialect.separator != Separator::spaces || tried_.table.separator != 0 ||
        text_.find('\t', form_.body.offset) == std::string_view::npos)
      return {};
    return {with([](ReadOptions& options) { options.table.separator = '\t'; }),
            with([](ReadOptions& options) { options.table.separator = ' '; })};
  }

  [[nodiscard]] Rivals separators() const {
    Rivals rivals;
    if (!tried_.table.comment && sample().lines.size() < 2)
      rivals.push_back(with([](ReadOptions& options) { options.table.comment = 0; }));
    for (const char separator : {'|', '\t', ';', ',', ' '}) {
      const auto holds_it = [&](const Line& line) {
        return std::ranges::any_of(line.cells,
                                   [&](auto cell) { return cell.find(separator) != cell.npos; });
      };
      // Quotes have kept that one in the cell.
      if (static_cast<Separator>(separator) == sample().dialect.separator) continue;
      const bool is_likely = fault_.kind == Kind::word
                                 ? fault_.cell.find(separator) != std::string::npos
                                 : std::ranges::any_of(sample().lines, holds_it);
      if (tried_.table.separator != 0 || !is_likely || !rivals.empty()) continue;
      rivals.push_back(with([&](ReadOptions& options) { options.table.separator = separator; }));
    }
    return rivals;
  }

  [[nodiscard]] Rivals missing_word() const {
    constexpr std::size_t kLongestWord = 20;
    const std::string& word = fault_.cell;
    const bool is_among_names =
        !header().empty() && std::ranges::any_of(sample().lines, [&](auto& line) {
          return line.start.line == fault_.line && words_in(line) > 1;
        });
    if (sample().is_figure(word) || !fault_.line_fits || is_among_names) return {};
    const bool can_be_typed =
        word.size() <= kLongestWord && word != "any" &&
        std::ranges::none_of(word, [](unsigned char c) { return c == ',' || c < ' '; });
    if (!can_be_typed || tried_.table.missing.size() >= given_.table.missing.size() + kMostWords)
      return any_missing();
    return {with([&](ReadOptions& options) { options.table.missing.push_back(word); })};
  }

  // Not on top of a guess at the marks, whose failures it would hide.
  [[nodiscard]] Rivals any_missing() const {
    const TableFlags &now = tried_.table, &given = given_.table;
    const bool has_guessed = now.decimal != given.decimal || now.thousands != given.thousands ||
                             now.separator != given.separator;
    if (now.any_missing || (has_guessed && sample().is_figure(fault_.cell))) return {};
    return {with([&](ReadOptions& options) {
      options.table.missing = given.missing;
      options.table.any_missing = true;
    })};
  }

  [[nodiscard]] Rivals float64() const {
    if (!tried_.dtype || tried_.dtype->dtype == DType::float64 ||
        tried_.text_dtype != DType::float64)
      return {};
    return {with([](ReadOptions& options) { options.dtype = {DType::float64}; })};
  }

  std::string_view text_;
  const ReadOptions& given_;
  const ReadOptions& tried_;
  const TableFault& fault_;
  TableForm form_;
};

std::string mark_text(char mark) {
  return mark == '\t' ? "tab" : mark == ' ' ? "space" : mark == 0 ? "none" : std::string(1, mark);
}

// The flags in which `cured` differs.
std::string flags_text(const ReadOptions& given, const ReadOptions& cured) {
  const TableFlags &before = given.table, &after = cured.table;
  std::string text;
  bool replaces = false;
  const auto add = [&](bool differs, bool was_given, const char* flag, const std::string& value) {
    if (!differs) return;
    text += fmt::format("{}{}{}{}", text.empty() ? "" : " ", flag,
                        value.starts_with('-') ? '=' : ' ', shell_word(value));
    replaces |= was_given;
  };
  const auto joined = [](const Names& words) { return fmt::format("{}", fmt::join(words, ",")); };
  Names missing = after.missing;
  if (after.any_missing) missing.emplace_back("any");
  add(after.separator != before.separator, false, "--separator", mark_text(after.separator));
  add(after.thousands != before.thousands, false, "--thousands", mark_text(after.thousands));
  add(after.decimal != before.decimal, false, "--decimal", mark_text(after.decimal));
  add(after.comment != before.comment, false, "--comment", mark_text(after.comment.value_or(0)));
  add(after.header != before.header, before.header.has_value(), "--header",
      std::to_string(after.header.value_or(0)));
  add(cured.time_column != given.time_column, false, "--time", cured.time_column.value_or(""));
  add(cured.columns != given.columns, !given.columns.empty(), "--columns", joined(cured.columns));
  add(after.missing != before.missing || after.any_missing != before.any_missing,
      !before.missing.empty(), "--missing", joined(missing));
  add(given.dtype && cured.dtype->dtype != given.dtype->dtype, true, "--dtype", "float64");
  return replaces ? text + " instead" : text;
}

bool has_numbers(const Array& table) {
  return visit_dtype(table.layout.dtype(), [&]<class T>(T) {
    const T* first = table.memory.as<T>();
    return std::any_of(first, first + table.layout.size(),
                       [](T value) { return !std::isnan(static_cast<double>(value)); });
  });
}

class Search {
 public:
  Search(std::string_view text, ReadOptions given) : text_(text), given_(std::move(given)) {
    given_.on_cell = nullptr;
  }

  std::vector<std::string> cures(const TableFault& fault) {
    std::vector<std::string> found;
    for (const Rivals& rivals : Candidates(text_, given_, given_, fault).all()) {
      for (const ReadOptions& options : rivals) {
        tries_left_ = kMostTries;
        const auto cured = complete(options);
        const std::string flags = cured ? flags_text(given_, *cured) : "";
        if (!flags.empty() && std::ranges::count(found, flags) == 0) found.push_back(flags);
      }
      if (!found.empty()) break;
    }
    return found;
  }

 private:
  static constexpr int kMostTries = 16;

  // Adds what the faults further on need.
  std::optional<ReadOptions> complete(const ReadOptions& options) {
    if (tries_left_-- <= 0) return std::nullopt;
    try {
      const Array table = read_table(text_, "", options).table;
      const bool forgives = options.table.any_missing != given_.table.any_missing;
      if (table.layout.size() > 0 && (!forgives || has_numbers(table))) return options;
    } catch (const TableFault& fault) {
      for (const Rivals& rivals : Candidates(text_, given_, options, fault).all()) {
        for (const ReadOptions& next : rivals) {
          if (auto cured = complete(next)) return cured;
        }
      }
    }
    return std::nullopt;
  }

  std::string_view text_;
  ReadOptions given_;
  int tries_left_ = 0;
};

}  // namespace

std::vector<std::string> find_cures(std::string_view text, const ReadOptions& given,
                                    const TableFault& fault) {
  return Search(text, given).cures(fault);
}

}  // namespace clsift::io
