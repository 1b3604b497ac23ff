// A program that CUDA's driver has loaded.
#pragma once

#include <string>

#include "runtime/cuda/driver.hpp"
#include "runtime/cuda/ptx.hpp"

namespace clsift::core::cuda {

struct LoadedKernel {
  Handle function;
  std::vector<std::size_t> parameters;  // Their sizes.
};

using Module = std::map<std::string, LoadedKernel>;

// Of NVIDIA's OpenCL binary. `context` must be current. A module is never unloaded, since a
// caller's streams and graphs may hold its kernels for any time.
const Module& load_module(Handle context, const std::string& binary);

}  // namespace clsift::core::cuda
