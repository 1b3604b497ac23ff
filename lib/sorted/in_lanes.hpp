// What the kernels on cl_kernels/sorted/in_lanes.h have in common.
#pragma once

#include <algorithm>

#include "runtime/arrays/dtypes.hpp"
#include "runtime/device/device.hpp"
#include "runtime/numbers.hpp"

namespace clsift::core::sorted {

// The vectors that a bundle of rows needs.
inline std::int64_t padded_length(std::int64_t length) {
  constexpr std::int64_t kMostHeld = 16;
  return ceil_power_of_two(std::max(length, kMostHeld));
}

// To load and to sort one bundle, and to ask about it for so long a value.
inline double bundle_nanoseconds(const Device& device, DType input, std::int64_t length,
                                 double asking) {
  const std::int64_t bytes = device.lanes_for(input) * bytes_of(working_type(input));
  const double registers =
      static_cast<double>(std::max<std::int64_t>(bytes / (4 * device.vector_width), 1));
  const double levels = log2_of(padded_length(length));
  const auto vectors = static_cast<double>(length + padded_length(length)) / 2;
  // Long rows outgrow the caches.
  const double sorting =
      (2.5 + 0.09 * levels * levels) * (1 + static_cast<double>(length) / 60'000);
  return registers * (40 + vectors * (sorting + asking));
}

}  // namespace clsift::core::sorted
