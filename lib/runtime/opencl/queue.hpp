// The library's own queue on an OpenCL device.
#pragma once

#include "runtime/launching/queue.hpp"

namespace clsift::core::opencl {

std::unique_ptr<core::Queue> make_queue(cl_context context, const Device& device);

}  // namespace clsift::core::opencl
