#include "io/table/notation.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace clsift::io {
namespace {

// What typesetting, instruments and some locales put in place of ASCII.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kLookAlikes = {
    {{"\u2212", "-"},
     {"\u00a0", " "},
     {"\u202f", " "},
     {"\u2009", " "},
     {"\u2019", "'"},
     {"∞", "inf"}}};

constexpr std::array<std::string_view, 12> kUnitSigns = {"%", "$", "€",   "£", "¥", "¢",
                                                         "₹", "₩", "₽", "₺", "₪", "₴"};

bool is_of_c_number(char c) {
  return is_digit(c) || c == '.' || c == '-' || c == '+' || c == 'e' || c == 'E';
}

std::string in_ascii(std::string_view text) {
  std::string ascii;
  while (!text.empty()) {
    const auto starts_it = [&](const auto& pair) { return text.starts_with(pair.first); };
    const auto alike = std::ranges::find_if(kLookAlikes, starts_it);
    // The full-width forms of East Asian text keep the order of ASCII.
    const bool is_full_width = text.size() > 2 && text.starts_with("\xef\xbc");
    if (alike != kLookAlikes.end()) {
      ascii += alike->second;
      text.remove_prefix(alike->first.size());
    } else {
      ascii += is_full_width ? static_cast<char>(' ' + (text[2] & 0x3f)) : text[0];
      text.remove_prefix(is_full_width ? 3 : 1);
    }
  }
  return ascii;
}

void remove_unit(std::string& text) {
  const std::string_view unit = unit_of(text);
  if (unit.empty()) return;
  const std::size_t at = text.find(unit);
  text.erase(at, unit.size());
  if (text[at] == ' ') text.erase(at, 1);
  if (text.ends_with(' ')) text.pop_back();
}

// As in 0.41D+02. A label such as 1D2 is no number.
void replace_fortran_exponent(std::string& text) {
  const std::size_t at = text.find_first_of("Dd");
  if (at != text.npos && (text.find('.') < at || text.find_first_of("+-", at) == at + 1))
    text[at] = 'e';
}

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
  if (decimal_ == ',' || thousands_ == '.' || !std::ranges::all_of(cell, is_of_c_number)) {
    buffer = cell;
    if (!rewrite(buffer)) return std::nullopt;
    cell = buffer;
  }
  const auto value = missing_numbers_.empty() ? std::nullopt : parse_number<double>(cell, false);
  return value && std::ranges::count(missing_numbers_, *value) > 0 ? "" : cell;
}

bool Notation::rewrite(std::string& text) const {
  if (!std::ranges::all_of(text, is_ascii)) text = in_ascii(text);
  remove_unit(text);
  if (thousands_ != 0 && !remove_thousands(text, thousands_)) return false;
  if (decimal_ == ',' && text.find('.') != std::string::npos) return false;
  if (decimal_ != '.') std::ranges::replace(text, ',', '.');
  replace_fortran_exponent(text);
  return true;
}

std::string_view unit_of(std::string_view cell) {
  if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
  if (cell.empty() || (is_digit(cell.front()) && is_digit(cell.back()))) return {};
  if (cell.starts_with("\u2212")) cell.remove_prefix(3);
  if (std::ranges::none_of(cell, is_digit)) return {};
  for (const std::string_view sign : kUnitSigns) {
    // A leading % starts a comment in many programs.
    if (cell.ends_with(sign) || (cell.starts_with(sign) && sign != "%")) return sign;
  }
  return {};
}

char first_mark(std::string_view cell) {
  const auto mark = std::ranges::find_if(cell, [](char c) { return c == '.' || c == ','; });
  return mark == cell.end() ? '\0' : *mark;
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
  const char own = first_mark(cell);
  if (mark == 0) mark = own;
  return own == 0 || own == mark;
}

}  // namespace clsift::io
