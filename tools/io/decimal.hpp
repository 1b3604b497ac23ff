// Numbers as integers see them, with none of float64's rounding.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <type_traits>

namespace clsift::io {

struct Decimal {
  std::uint64_t whole{};  // The magnitude without its fraction.
  bool is_negative{};
  bool has_fraction{};
  bool is_huge{};  // The magnitude is 2^64 or more, and `whole` means nothing.

  [[nodiscard]] Decimal floor() const { return is_negative ? away_from_zero() : towards_zero(); }
  [[nodiscard]] Decimal ceil() const { return is_negative ? towards_zero() : away_from_zero(); }

  // The number as the integer type `T`, if that holds it exactly.
  template <class T>
  [[nodiscard]] std::optional<T> as() const {
    using Limits = std::numeric_limits<T>;
    const std::uint64_t most =
        is_negative ? 0 - static_cast<std::uint64_t>(Limits::min()) : Limits::max();
    if (is_huge || has_fraction || whole > most) return std::nullopt;
    return static_cast<T>(is_negative ? 0 - whole : whole);
  }

 private:
  [[nodiscard]] Decimal towards_zero() const { return {whole, is_negative, false, is_huge}; }
  [[nodiscard]] Decimal away_from_zero() const {
    if (!has_fraction) return *this;
    return {whole + 1, is_negative, false, is_huge || whole == UINT64_MAX};
  }
};

// `number` is text that reads as a float64 other than NaN, with a decimal point or comma.
Decimal parse_decimal(std::string_view number);

// `value` is not NaN.
template <class T>
Decimal to_decimal(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    const T magnitude = std::abs(value);
    if (magnitude >= 0x1p64) return {.is_negative = value < 0, .is_huge = true};
    return {static_cast<std::uint64_t>(magnitude), value < 0, magnitude != std::trunc(magnitude)};
  } else {
    const auto bits = static_cast<std::uint64_t>(value);
    return value < T{} ? Decimal{0 - bits, true} : Decimal{bits};
  }
}

}  // namespace clsift::io
