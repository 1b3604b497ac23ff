#include "io/table/notation.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace clsift::io {
namespace {

// What typesetting and some locales put in place of ASCII.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kLookAlikes = {
    {{"\u2212", "-"}, {"\u00a0", " "}, {"\u202f", " "}, {"\u2009", " "}, {"\u2019", "'"}}};

bool is_ascii(char character) { return static_cast<unsigned char>(character) < 0x80; }

// Groups have three digits, or in India two before the last.
bool is_grouped(std::string_view digits, char mark) {
  if (digits.starts_with('0')) return false;
  for (std::size_t fewest = 1, end = 0; (end = digits.find(mark)) != digits.npos; fewest = 2) {
    if (end < fewest || end > 3) return false;
    digits.remove_prefix(end + 1);
  }
  return digits.size() == 3;
}

bool remove_thousands(std::string& text, char mark) {
  const std::size_t first = std::min(text.find_first_not_of("+-"), text.size());
  const std::size_t end =
      std::min(text.find_first_not_of(std::string("0123456789") + mark, first), text.size());
  if (text.find(mark) == std::string::npos) return true;
  if (text.find(mark, end) != std::string::npos ||
      !is_grouped(std::string_view(text).substr(first, end - first), mark))
    return false;
  std::erase(text, mark);
  return true;
}

}  // namespace

Notation::Notation(const TableFlags& flags, bool may_have_commas)
    : decimal_(flags.decimal != 0                          ? flags.decimal
               : flags.thousands == '.'                    ? ','
               : flags.thousands != ',' && may_have_commas ? kEither
                                                           : '.'),
      thousands_(flags.thousands),
      takes_any_(flags.any_missing),
      missing_words_(flags.missing) {
  for (const std::string& word : missing_words_) {
    if (const auto value = parse_number<double>(word, false)) missing_numbers_.push_back(*value);
  }
}

bool Notation::is_missing_word(std::string_view cell) const {
  return is_missing(cell) || std::ranges::find(missing_words_, cell) != missing_words_.end();
}

std::optional<std::string_view> Notation::plain(std::string_view cell, std::string& buffer) const {
  if (is_missing_word(cell)) return "";
  if (decimal_ != '.' || thousands_ != 0 || !is_ascii(cell.front())) {
    buffer = cell;
    if (!rewrite(buffer)) return std::nullopt;
    cell = buffer;
  }
  const auto value = missing_numbers_.empty() ? std::nullopt : parse_number<double>(cell, false);
  return value && std::ranges::count(missing_numbers_, *value) > 0 ? "" : cell;
}

bool Notation::rewrite(std::string& text) const {
  if (!std::ranges::all_of(text, is_ascii)) {
    for (const auto& [fancy, ascii] : kLookAlikes) {
      for (std::size_t at = 0; (at = text.find(fancy, at)) != std::string::npos;)
        text.replace(at, fancy.size(), ascii);
    }
  }
  if (thousands_ != 0 && !remove_thousands(text, thousands_)) return false;
  if (decimal_ == ',' && text.find('.') != std::string::npos) return false;
  if (decimal_ != '.') std::ranges::replace(text, ',', '.');
  return true;
}

char possible_thousands_mark(std::string_view cell) {
  if (cell.find_first_of("0123456789") == std::string_view::npos) return 0;
  for (const char mark : {'.', ',', ' ', '\''}) {
    const bool may_hold_it = cell.find(mark) != std::string_view::npos ||
                             (mark != '.' && mark != ',' && !std::ranges::all_of(cell, is_ascii) &&
                              !Notation({}, true).number<double>(cell));
    if (may_hold_it && Notation({.thousands = mark}, true).number<double>(cell)) return mark;
  }
  return 0;
}

bool keeps_to_decimal_mark(std::string_view cell, char& mark) {
  const std::size_t place = cell.find_first_of(".,");
  if (place == std::string_view::npos) return true;
  if (mark == 0) mark = cell[place];
  return mark == cell[place];
}

}  // namespace clsift::io
