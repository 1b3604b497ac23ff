// Runs kernels through an OpenCL driver, which compiles them when they are first needed.
#pragma once

#include "runtime/device/device.hpp"
#include "runtime/launching/engine.hpp"

namespace clsift::core::opencl {

// In the OpenCL context of the caller's queue, or with none in a new one.
std::unique_ptr<core::Engine> make_engine(const Device& device, cl_command_queue queue);

}  // namespace clsift::core::opencl
