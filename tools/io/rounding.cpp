#include "io/rounding.hpp"

#include <fmt/core.h>

#include <clsift/doubts.hpp>
#include <cstdint>

#include "io/decimal.hpp"
#include "io/errors.hpp"
#include "io/number.hpp"

namespace clsift::io {
namespace {

// The magnitude of an integer past 2^53. With an exponent, it is how a float64 is printed:
// 1.2345678901234567e18 claims no last digits.
std::optional<std::uint64_t> large_integer(std::string_view cell) {
  constexpr std::size_t kFewestDigits = 16;
  if (cell.size() < kFewestDigits || cell.find('.') < kFewestDigits) return std::nullopt;
  if (cell.find_first_not_of("+-0123456789.") != std::string_view::npos) return std::nullopt;
  const Decimal number = parse_decimal(cell);
  if (number.is_huge || number.has_fraction || number.whole <= CLSIFT_MAX_EXACT_INTEGER)
    return std::nullopt;
  return number.whole;
}

std::optional<Array> decode_whole_numbers(const Memory& file, const std::string& path,
                                          ReadOptions options) {
  options.warn = [](const std::string&) {};
  for (const DType dtype : {DType::int64, DType::uint64}) {
    options.text_dtype = dtype;
    try {
      return decode_array(file, path, options);
    } catch (const Error&) {
      continue;  // The table was read before, so a cell does not fit this type.
    }
  }
  return std::nullopt;
}

}  // namespace

Array read_array_keeping_integers(const std::string& path, const ReadOptions& options) {
  bool has_large = false;
  std::string warning;
  ReadOptions noting = options;
  noting.on_cell = [&](std::string_view cell, std::int64_t line) {
    const auto large = warning.empty() ? large_integer(cell) : std::nullopt;
    has_large |= large.has_value();
    if (!large || !is_rounded(*large)) return;
    warning = fmt::format(
        "{}, line {}: integers past 2^53 are rounded, because the table is read as float64: {} "
        "becomes {:.0f}; they stay exact if the columns that are read hold only whole numbers",
        path, line, cell, parse_number<double>(cell, true).value());
  };
  const Memory file = load_file(path);
  Array array = decode_array(file, path, noting);
  if (has_large && !options.dtype) {
    if (auto whole = decode_whole_numbers(file, path, options)) return std::move(*whole);
  }
  if (array.layout.dtype() != DType::float64 || warning.empty()) return array;
  if (options.refuses_rounding)
    bad_input(warning + ". This result rests on their differences, so subtract an offset first");
  options.warn(warning);
  return array;
}

void warn_of_working_type(const Array& input, const std::string& path, const ReadOptions& options) {
  const std::string doubt = rounding_doubt(input.view());
  if (!doubt.empty()) options.warn(path + " " + doubt);
}

}  // namespace clsift::io
