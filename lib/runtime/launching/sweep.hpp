// Launches the kernels that are built on cl_kernels/common/sweep.h.
#pragma once

#include "runtime/launching/chain.hpp"

namespace clsift::core {

inline std::int64_t sweep_group_size(const Device& device) {
  return device.vector_cpu ? 1 : device.group_size(128);
}

inline Kernel sweep_kernel(const Runtime& runtime, const char* file, Defines types,
                           const char* name) {
  const std::int64_t group_size = sweep_group_size(runtime.device());
  return Program(runtime, file, types.set("GROUP_SIZE", group_size)).kernel(name, group_size);
}

// Of a file that needs no other constants than those of its input's type.
inline Kernel sweep_kernel(const Runtime& runtime, const char* file, DType input,
                           const char* name) {
  return sweep_kernel(runtime, file, type_defines(input), name);
}

// For a kernel whose first parameter is a Sweep, over the positions of `rows`.
template <class... Arguments>
void sweep(Chain& chain, const Kernel& kernel, const Rows& rows, const Arguments&... arguments) {
  const std::int32_t steps = kernel.group_size == 1 ? 4096 : 8;
  chain.launch(kernel, ceil_div(rows.size(), kernel.group_size * steps),
               shared::Sweep{rows.count(), rows.length, rows.interleaved() ? 1 : 0, steps},
               arguments...);
}

}  // namespace clsift::core
