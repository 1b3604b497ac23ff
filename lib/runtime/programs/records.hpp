// The sizes of structs whose layout depends on a program's types and on its work-group.
#pragma once

#include <cstdint>

#include "runtime/arrays/dtypes.hpp"

namespace clsift::core {

// A Measure includes the kernels' header of such structs in its own scope, and has their sizes in
// `kSizes`. `group_size` is a power of two.
template <template <class Real, class Key, class KeyPair, int GROUP_SIZE> class Measure,
          int kGroupSize = 1>
auto record_sizes(DType working, std::int64_t group_size) {
  constexpr int kLargestGroup = 1024;
  if constexpr (kGroupSize < kLargestGroup) {
    if (group_size > kGroupSize) return record_sizes<Measure, 2 * kGroupSize>(working, group_size);
  }
  return working == DType::float32 ? Measure<float, cl_uint, cl_uint2, kGroupSize>::kSizes
                                   : Measure<double, cl_ulong, cl_ulong2, kGroupSize>::kSizes;
}

}  // namespace clsift::core
