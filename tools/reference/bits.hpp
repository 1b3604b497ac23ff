// Seeded random bits, and elements as bit patterns, which lie in the low bytes of a word.
#pragma once

#include <clsift/array.hpp>
#include <cstdint>
#include <limits>

namespace clsift::reference {

// SplitMix64 scrambles a counter that goes up in these steps.
inline constexpr std::uint64_t kCounterStep = 0x9e3779b97f4a7c15;

constexpr std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// They depend on the arguments alone, so that threads need share nothing.
constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint64_t index) {
  return scrambled((index + 1) * kCounterStep + seed * 0xd1342543de82ef95);
}

double value_of(std::uint64_t bits, DType dtype);

// The finite `T` that is nearest.
template <class T>
T saturated(double value) {
  using Limits = std::numeric_limits<T>;
  if (value <= static_cast<double>(Limits::lowest())) return Limits::lowest();
  return value >= static_cast<double>(Limits::max()) ? Limits::max() : static_cast<T>(value);
}

// The pattern of `value`. An integer type takes the nearest that it has.
std::uint64_t saturated_bits(double value, DType dtype);

}  // namespace clsift::reference
