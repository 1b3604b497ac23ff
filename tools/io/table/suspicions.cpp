#include "io/table/suspicions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "io/calendar.hpp"
#include "io/errors.hpp"

namespace clsift::io {
namespace {

bool names_a_total(std::string_view label) {
  constexpr std::array<std::string_view, 9> kWords = {
      "total", "totals", "subtotal", "grand", "sum", "summe", "gesamt", "mean", "average"};
  const std::string_view word = label.substr(0, label.find_first_of(" :"));
  return std::ranges::any_of(kWords, [&](auto total) { return equal_in_any_case(word, total); });
}

// Of a number with one mark. It is possible_thousands_mark, but quick enough for every cell.
bool could_be_grouped(std::string_view number) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::size_t mark = number.find_first_of(".,");
  return mark >= 1 && mark <= 3 && number.size() == mark + 4 && number[0] != '0' &&
         number.find_first_not_of("0123456789.,") == std::string_view::npos;
}

}  // namespace

Suspicions::Suspicions(const TableForm& form, const ReadOptions& options)
    : form_(form),
      options_(options),
      has_labels_(std::ranges::count(form.columns, std::size_t{0}) == 0),
      knows_decimal_mark_(options.table.decimal != 0 || options.table.thousands != 0),
      columns_(form.columns.size()) {}

void Suspicions::see_row(const Line& row) {
  if (!knows_decimal_mark_) see_marks(row);
  if (has_labels_) see_label(row);
  ++rows_;
  last_line_ = row.start.line;
}

void Suspicions::see_marks(const Line& row) {
  for (std::size_t i = 0; i < columns_.size() && form_.columns[i] < row.cells.size(); ++i) {
    const std::string_view cell = row.cells[form_.columns[i]];
    if (cell.empty() || std::isdigit(static_cast<unsigned char>(cell.back())) == 0) continue;
    if (std::ranges::none_of(cell, [](char mark) { return mark == '.' || mark == ','; })) {
      columns_[i].has_whole |= !form_.sample.notation.is_missing_word(cell);
    } else if (could_be_grouped(cell)) {
      columns_[i].marked.add(row.start.line, cell);
    } else {
      // One number such as 1.5 settles it.
      knows_decimal_mark_ = true;
      return;
    }
  }
}

void Suspicions::see_label(const Line& row) {
  const std::string_view label = row.cells.front();
  if (label.find_first_of("0123456789+-.") == 0 || (!label.empty() && is_missing(label))) return;
  unnumbered_.add(row.start.line, label);
  if (names_a_total(label)) totals_.add(row.start.line, label);
}

// Such as "#ff0000,2". With a blank after the mark, it was surely meant as a comment.
void Suspicions::see_comment(const Line& comment) {
  const std::string_view text = comment.cells.front();
  if (!has_labels_ || options_.table.comment || text.find_first_of(" \t") == 1) return;
  Line row;
  LineReader(text, {form_.sample.dialect.separator, 0}).read(row);
  const auto is_number = [&](std::size_t column) {
    return column < row.cells.size() && form_.sample.is_number(row.cells[column]);
  };
  if (form_.sample.fits(row) && std::ranges::any_of(form_.columns, is_number))
    commented_.add(comment.start.line, row.cells.front());
}

std::vector<Doubt> Suspicions::doubts() const {
  std::vector<Doubt> doubts;
  if (!knows_decimal_mark_) doubt_marks(doubts);
  if (options_.columns.empty()) doubt_dates(doubts);
  const bool ends_oddly =
      rows_ > 2 && unnumbered_.count == 1 && unnumbered_.first_line == last_line_;
  if (const Tally& totals = totals_.count == 0 && ends_oddly ? unnumbered_ : totals_;
      totals.count > 0)
    doubts.push_back({totals.first_line,
                      fmt::format("the row that starts with {} is read as a sample{}; if it is a "
                                  "total, delete it",
                                  quote(totals.first_cell), totals.others())});
  if (commented_.count > 0)
    doubts.push_back({commented_.first_line,
                      fmt::format("the row that starts with {} is skipped as a comment{}",
                                  quote(commented_.first_cell), commented_.others()),
                      "--comment none reads it, and --comment '#' ends this warning"});
  return doubts;
}

void Suspicions::doubt_marks(std::vector<Doubt>& doubts) const {
  for (const Column& column : columns_) {
    if (column.marked.count == 0) continue;
    const char mark = possible_thousands_mark(column.marked.first_cell);
    // Three decimals in every cell are common, but not with points among semicolons.
    if (!column.has_whole && !(mark == '.' && form_.sample.notation.takes_either_mark())) continue;
    doubts.push_back({column.marked.first_line,
                      fmt::format("the '{}' of {} is read as a decimal mark, but may separate "
                                  "thousands",
                                  mark, quote(column.marked.first_cell)),
                      fmt::format("say which with --thousands {0} or --decimal {0}", mark)});
    return;
  }
}

void Suspicions::doubt_dates(std::vector<Doubt>& doubts) const {
  for (const std::size_t column : form_.columns) {
    std::int64_t dates = 0;
    const bool has_only_dates = std::ranges::all_of(form_.sample.lines, [&](const Line& line) {
      if (line.start.offset < form_.body.offset || column >= line.cells.size()) return true;
      ++dates;
      return parse_compact_date(line.cells[column]).has_value();
    });
    if (!has_only_dates || dates < 2) continue;
    const std::string name = form_.name_of(column);
    const std::string word = name.empty() ? std::to_string(column) : shell_word(name);
    doubts.push_back(
        {0,
         fmt::format("column {} looks like dates of the form 20240131, but is read as values",
                     word),
         fmt::format("{}--time {} carries them through, and --columns picks what to read",
                     options_.takes_times ? "" : "in filter, detect and outliers ", word)});
    return;
  }
}

}  // namespace clsift::io
