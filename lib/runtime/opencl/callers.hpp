// Checks the caller's buffers and queue, and launches a plan there.
#pragma once

#include "runtime/launching/engine.hpp"

namespace clsift::core::opencl {

// Refuses a buffer that is missing, too small, misaligned, of another context or of the wrong
// access.
Region callers_region(cl_context context, const Role& role, const Rows& rows, DeviceMem mem,
                      std::int64_t alignment);

// Refuses a queue of another context or device.
void launch_for_caller(const Runtime& runtime, const clsift_launch& launch,
                       const std::function<void(core::Chain&)>& enqueue);

}  // namespace clsift::core::opencl
