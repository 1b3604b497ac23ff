// Refuses arrays that share memory, on the host or on a device.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/arrays/rows.hpp"

namespace clsift::core {

// What a call does with one of its arrays.
struct Role {
  const char* name = nullptr;
  bool written = false;
  const char* in_place_of = nullptr;  // The name of an input that may be this very array.
};

inline Role reads(const char* name) { return {name}; }
inline Role writes(const char* name, const char* in_place_of = nullptr) {
  return {name, true, in_place_of};
}

struct Region {
  Role role;
  const void* space = nullptr;  // The device buffer, or null for host memory.
  std::int64_t start = 0;       // The address of the first element in that space.
  const Rows* rows = nullptr;
};

// Refuses an output whose strides give two elements one place.
void check_distinct_elements(const char* name, const Rows& rows);

// Refuses an output that may share memory with another array. Arrays that only interleave, such as
// two columns of one table, are fine.
void check_no_overlap(std::span<const Region> regions);

}  // namespace clsift::core
