// Element types.
#pragma once

#include <clsift/error.hpp>
#include <concepts>
#include <cstddef>
#include <type_traits>

namespace clsift {

/// An element type.
enum class DType : clsift_dtype {
  float32 = CLSIFT_FLOAT32,
  float64 = CLSIFT_FLOAT64,
  int8 = CLSIFT_INT8,
  int16 = CLSIFT_INT16,
  int32 = CLSIFT_INT32,
  int64 = CLSIFT_INT64,
  uint8 = CLSIFT_UINT8,
  uint16 = CLSIFT_UINT16,
  uint32 = CLSIFT_UINT32,
  uint64 = CLSIFT_UINT64,
};

/// A C++ type that arrays can hold.
template <class T>
concept Element = std::same_as<T, float> || std::same_as<T, double> ||
    (std::integral<T> && !std::same_as<T, bool> && sizeof(T) <= 8);

/// The element type that stands for `T`.
template <Element T>
inline constexpr DType dtype_of = [] {
  constexpr bool is_signed = std::is_signed_v<T>;
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? DType::float32 : DType::float64;
  if (sizeof(T) == 1) return is_signed ? DType::int8 : DType::uint8;
  if (sizeof(T) == 2) return is_signed ? DType::int16 : DType::uint16;
  if (sizeof(T) == 4) return is_signed ? DType::int32 : DType::uint32;
  return is_signed ? DType::int64 : DType::uint64;
}();

/// The bytes of one element.
constexpr std::size_t size_of(DType dtype) {
  switch (dtype) {
    case DType::int8:
    case DType::uint8: return 1;
    case DType::int16:
    case DType::uint16: return 2;
    case DType::float32:
    case DType::int32:
    case DType::uint32: return 4;
    default: return 8;
  }
}

/// The type that filter, stats and outliers compute in and write.
inline DType working_dtype(DType input) {
  clsift_dtype working = 0;
  detail::check(clsift_working_dtype(static_cast<clsift_dtype>(input), &working));
  return static_cast<DType>(working);
}

}  // namespace clsift
