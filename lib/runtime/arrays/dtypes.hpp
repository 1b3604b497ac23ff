// Facts about element types.
#pragma once

#include <array>
#include <clsift/dtype.hpp>
#include <cstdint>

#include "runtime/errors.hpp"

namespace clsift::core {

inline DType checked_dtype(const char* array, clsift_dtype dtype) {
  check_enum(concat(array, ".dtype").c_str(), dtype, CLSIFT_FLOAT32, CLSIFT_UINT64);
  return static_cast<DType>(dtype);
}

constexpr std::int64_t bytes_of(DType dtype) { return static_cast<std::int64_t>(size_of(dtype)); }

constexpr bool is_float(DType dtype) { return dtype == DType::float32 || dtype == DType::float64; }

constexpr bool is_unsigned(DType dtype) { return dtype >= DType::uint8; }

constexpr DType working_type(DType dtype) {
  return dtype == DType::float32 || size_of(dtype) <= 2 ? DType::float32 : DType::float64;
}

// As NumPy spells it.
constexpr const char* name_of(DType dtype) {
  constexpr std::array kNames{"float32", "float64", "int8",   "int16",  "int32",
                              "int64",   "uint8",   "uint16", "uint32", "uint64"};
  return kNames.at(static_cast<std::size_t>(dtype) - 1);
}

// As OpenCL C spells it.
constexpr const char* kernel_type(DType dtype) {
  constexpr std::array kNames{"float", "double", "char",   "short", "int",
                              "long",  "uchar",  "ushort", "uint",  "ulong"};
  return kNames.at(static_cast<std::size_t>(dtype) - 1);
}

}  // namespace clsift::core
