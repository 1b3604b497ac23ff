// Refuses arrays that share memory, on the host or on a device.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/arrays/roles.hpp"

namespace clsift::core {

struct Region {
  Role role;
  const Rows* rows = nullptr;   // Null for an array that is absent or empty.
  const void* space = nullptr;  // The device buffer, or null for host memory.
  std::int64_t start = 0;       // The address of the first element in that space.
};

// Of an array in host memory. Refuses data that is null or misaligned.
Region host_region(const Role& role, const Rows& rows, const void* data);

// Whether all the memory between the array's elements is its own, in whatever order.
bool is_contiguous(const Rows& rows);

// Refuses an output whose strides give two elements one place.
void check_distinct_elements(const char* name, const Rows& rows);

// Refuses an output that may share memory with another array. Arrays that only interleave, such as
// two columns of one table, are fine. The regions are in the order of the roles.
void check_no_overlap(std::span<const Region> regions);

}  // namespace clsift::core
