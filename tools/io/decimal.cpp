#include "io/decimal.hpp"

#include <algorithm>

namespace clsift::io {
namespace {

// Takes the sign off `text`, and tells whether it was a minus.
bool take_sign(std::string_view& text) {
  const bool is_minus = text.starts_with('-');
  if (is_minus || text.starts_with('+')) text.remove_prefix(1);
  return is_minus;
}

std::int64_t parse_exponent(std::string_view text) {
  // More than any text has digits.
  constexpr std::int64_t kLargest = std::int64_t{1} << 56;
  const bool is_negative = take_sign(text);
  std::int64_t exponent = 0;
  for (const char digit : text) exponent = std::min(exponent * 10 + (digit - '0'), kLargest);
  return is_negative ? -exponent : exponent;
}

void append_digit(Decimal& decimal, unsigned digit) {
  decimal.is_huge = decimal.is_huge || decimal.whole > (UINT64_MAX - digit) / 10;
  decimal.whole = decimal.whole * 10 + digit;
}

}  // namespace

Decimal parse_decimal(std::string_view number) {
  Decimal decimal = {.is_negative = take_sign(number)};
  if (number.starts_with('i') || number.starts_with('I')) {
    decimal.is_huge = true;
    return decimal;
  }
  const std::string_view digits = number.substr(0, number.find_first_of("eE"));
  std::int64_t whole_digits = std::ssize(digits.substr(0, digits.find_first_of(".,")));
  if (digits != number) whole_digits += parse_exponent(number.substr(digits.size() + 1));
  for (const char digit : digits) {
    if (digit == '.' || digit == ',') continue;
    if (whole_digits-- > 0) {
      append_digit(decimal, static_cast<unsigned>(digit - '0'));
    } else if (digit != '0') {
      decimal.has_fraction = true;
    }
  }
  while (whole_digits-- > 0 && decimal.whole != 0 && !decimal.is_huge) append_digit(decimal, 0);
  return decimal;
}

}  // namespace clsift::io
