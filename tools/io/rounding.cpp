#include "io/rounding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "io/decimal.hpp"
#include "io/number.hpp"

namespace clsift::io {
namespace {

template <class T>
bool is_rounded(T value) {
  constexpr std::int64_t kMostExact = std::int64_t{1} << 53;
  if (std::cmp_less_equal(value, kMostExact) && std::cmp_greater_equal(value, -kMostExact)) {
    return false;
  }
  return to_integer<T>(static_cast<double>(value)) != value;
}

// With an exponent, it is how a float64 is printed: 1.2345678901234567e18 claims no last digits.
bool spells_rounded_integer(std::string_view cell) {
  constexpr std::size_t kFewestDigits = 16;
  if (cell.size() < kFewestDigits || cell.find('.') < kFewestDigits) return false;
  if (cell.find_first_not_of("+-0123456789.,") != std::string_view::npos) return false;
  const Decimal number = parse_decimal(cell);
  return !number.is_huge && !number.has_fraction && is_rounded(number.whole);
}

template <class T>
void warn_of_first_rounded(const Array& input, const std::string& path,
                           const ReadOptions& options) {
  const T* begin = input.memory.as<T>();
  const T* end = begin + input.layout.size();
  const T* found = std::find_if(begin, end, [](T value) { return is_rounded(value); });
  if (found == end) return;
  options.warn(
      fmt::format("{} holds integers past 2^53 that are rounded, because the work is done in "
                  "float64: {} becomes {:.0f}",
                  path, *found, static_cast<double>(*found)));
}

}  // namespace

Array read_array_noting_rounding(const std::string& path, const ReadOptions& options) {
  std::string warning;
  ReadOptions noting = options;
  noting.on_cell = [&](std::string_view cell, std::int64_t line) {
    if (!warning.empty() || !spells_rounded_integer(cell)) return;
    warning = fmt::format(
        "{}, line {}: integers past 2^53 are rounded, because the table is read as float64: {} "
        "becomes {:.0f}; sort and detect keep them with --dtype int64 or uint64",
        path, line, cell, parse_number<double>(cell, true).value());
  };
  Array array = read_array(path, noting);
  if (array.layout.dtype() == DType::float64 && !warning.empty()) options.warn(warning);
  return array;
}

void warn_of_working_type(const Array& input, const std::string& path, const ReadOptions& options) {
  const DType dtype = input.layout.dtype();
  if (dtype == DType::int64) warn_of_first_rounded<std::int64_t>(input, path, options);
  if (dtype == DType::uint64) warn_of_first_rounded<std::uint64_t>(input, path, options);
}

}  // namespace clsift::io
