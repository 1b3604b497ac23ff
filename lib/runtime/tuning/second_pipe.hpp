// The parameter of the kernels that use cl_kernels/common/second_pipe.h.
#pragma once

#include "runtime/tuning/settings.hpp"

namespace clsift::core {

inline Parameter second_pipe_parameter() { return {"second_pipe", {0, 1, 2, 3, 4, 5}}; }

// A minimum that flushes a subnormal is neither of its operands, and would spoil the other.
inline int second_pipe(const Device& device, const Settings& settings) {
  return device.keeps_subnormals ? settings.at("second_pipe") : 0;
}

}  // namespace clsift::core
