// The cells of a table as numbers.
#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace clsift::io {

inline bool is_digit(char character) { return character >= '0' && character <= '9'; }

std::string lower_case(std::string_view text);
bool equal_in_any_case(std::string_view left, std::string_view right);

// Empty, NA, NaN, null, N/A or #N/A.
bool is_missing(std::string_view cell);

// Such as #N/A or #DIV/0!, or in German #NV and #WERT!.
bool starts_with_spreadsheet_error(std::string_view text);

// A missing value, or a number of any size, with a decimal point.
bool spells_number(std::string_view cell);

// The number that all of `cell` spells, NaN for a missing one, or nothing if `T` cannot hold it.
// Defined for the ten element types.
template <class T>
std::optional<T> parse_number(std::string_view cell, bool decimal_comma);

// `value` as the integer type `T`, if that holds it exactly.
template <class T, class Number>
std::optional<T> to_integer(Number value) {
  if constexpr (std::is_integral_v<Number>) {
    if (!std::in_range<T>(value)) return std::nullopt;
  } else {
    const Number end = std::ldexp(Number{1}, std::numeric_limits<T>::digits);
    const Number lowest = std::is_signed_v<T> ? -end : 0;
    if (value != std::trunc(value) || value < lowest || value >= end) return std::nullopt;
  }
  return static_cast<T>(value);
}

}  // namespace clsift::io
