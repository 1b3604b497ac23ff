// A value of any element type, held and compared exactly.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <type_traits>

namespace clsift::reference {

class Number {
 public:
  constexpr Number() = default;
  constexpr Number(double value) : nearest_(value) {}
  template <std::integral T>
  constexpr Number(T value) : nearest_(static_cast<double>(value)) {
    if constexpr (sizeof(T) == sizeof(double)) {
      // Without its lowest 11 bits, any integer is a double.
      const T low_bits = value % 2048;
      rest_ = static_cast<double>(value - low_bits) - nearest_ + static_cast<double>(low_bits);
    }
  }

  // As a cast from its own type: one rounding at most. An integer type must have room for it.
  template <class T>
  requires std::is_arithmetic_v<T>
  constexpr explicit operator T() const {
    if (rest_ == 0) return static_cast<T>(nearest_);
    const auto rest = static_cast<std::int64_t>(rest_);
    if (nearest_ < 0) return static_cast<T>(static_cast<std::int64_t>(nearest_) + rest);
    // In halves, since the nearest double may be 2^64.
    return static_cast<T>(2 * static_cast<std::uint64_t>(nearest_ / 2) + rest);
  }

  [[nodiscard]] bool is_nan() const;
  // With as many digits as tell it from any other.
  [[nodiscard]] std::string text() const;

  // For reversing an order: the result may be of no element type.
  friend constexpr Number operator-(Number number) {
    number.nearest_ = -number.nearest_;
    number.rest_ = -number.rest_;
    return number;
  }
  friend constexpr std::partial_ordering operator<=>(const Number&, const Number&) = default;

 private:
  double nearest_ = 0;
  double rest_ = 0;  // What rounding took from a 64-bit integer.
};

std::ostream& operator<<(std::ostream& stream, const Number& number);

}  // namespace clsift::reference
