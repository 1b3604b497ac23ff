// Runs the kernels that NVIDIA's OpenCL compiles through CUDA's driver, in a GPU's primary context.
// Buffers are then CUDA's addresses, and a caller's queue is a stream.
#pragma once

#include <optional>
#include <string_view>

#include "runtime/device/device.hpp"
#include "runtime/launching/engine.hpp"

namespace clsift::core::cuda {

// From a selector such as "cuda:0"; nothing for any other.
std::optional<int> ordinal_in(std::string_view selector);

// The number of the same GPU among list_devices(), which orders them differently.
std::size_t opencl_number(int ordinal);

Device describe(int ordinal);

std::unique_ptr<Engine> make_engine(const Device& device);

}  // namespace clsift::core::cuda
