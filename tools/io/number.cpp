#include "io/number.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "io/decimal.hpp"
#include "io/system.hpp"

namespace clsift::io {
namespace {

template <class T>
std::optional<T> parse_with_point(std::string_view cell) {
  if (cell.starts_with('+') && !cell.starts_with("+-")) cell.remove_prefix(1);
  T value{};
  const auto [end, error] = system::from_chars(cell.data(), cell.data() + cell.size(), value);
  const bool read_all = end == cell.data() + cell.size();
  if (read_all && error == std::errc{}) return value;
  if constexpr (std::is_integral_v<T>) {
    // Such as 5.0 or 1e3.
    const auto real = parse_with_point<double>(cell);
    if (real && !std::isnan(*real)) return parse_decimal(cell).as<T>();
  } else if (read_all && error == std::errc::result_out_of_range) {
    // Too small is rounded, like any other number; only too large is refused.
    const double real = std::strtod(std::string(cell).c_str(), nullptr);
    if (std::abs(real) < 1) return static_cast<T>(real);
  }
  return std::nullopt;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

bool equal_in_any_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  });
}

bool is_missing(std::string_view cell) {
  if (cell.empty()) return true;
  // Nearly every cell ends here.
  if (cell[0] != 'N' && cell[0] != 'n' && cell[0] != '#') return false;
  return cell == "NA" || cell == "NaN" || cell == "nan" || equal_in_any_case(cell, "null") ||
         equal_in_any_case(cell, "N/A") || equal_in_any_case(cell, "#N/A");
}

bool starts_with_spreadsheet_error(std::string_view text) {
  // In English, German, French and Spanish.
  constexpr std::array kErrors = {"#DIV/0!",  "#VALUE!", "#NUM!",  "#REF!",   "#NAME?",
                                  "#NULL!",   "#WERT!",  "#ZAHL!", "#BEZUG!", "#VALEUR!",
                                  "#NOMBRE!", "#NOM?",   "#¡",     "#¿"};
  const std::string_view word = text.substr(0, text.find_first_of(",; \t\r\n"));
  return equal_in_any_case(text.substr(0, 4), "#N/A") || word == "#NV" || word == "#N/D" ||
         std::ranges::any_of(kErrors, [&](const char* error) { return text.starts_with(error); });
}

bool spells_number(std::string_view cell) {
  if (cell.starts_with('+') && !cell.starts_with("+-")) cell.remove_prefix(1);
  double value = 0;
  const char* end = cell.data() + cell.size();
  return is_missing(cell) || system::from_chars(cell.data(), end, value).ptr == end;
}

template <class T>
std::optional<T> parse_number(std::string_view cell, bool decimal_comma) {
  if (is_missing(cell)) {
    if (std::is_integral_v<T>) return std::nullopt;
    return std::numeric_limits<T>::quiet_NaN();
  }
  if (!decimal_comma || cell.find(',') == std::string_view::npos) return parse_with_point<T>(cell);
  std::string copy(cell);
  std::replace(copy.begin(), copy.end(), ',', '.');
  return parse_with_point<T>(copy);
}

template std::optional<float> parse_number(std::string_view, bool);
template std::optional<double> parse_number(std::string_view, bool);
template std::optional<std::int8_t> parse_number(std::string_view, bool);
template std::optional<std::int16_t> parse_number(std::string_view, bool);
template std::optional<std::int32_t> parse_number(std::string_view, bool);
template std::optional<std::int64_t> parse_number(std::string_view, bool);
template std::optional<std::uint8_t> parse_number(std::string_view, bool);
template std::optional<std::uint16_t> parse_number(std::string_view, bool);
template std::optional<std::uint32_t> parse_number(std::string_view, bool);
template std::optional<std::uint64_t> parse_number(std::string_view, bool);

}  // namespace clsift::io
