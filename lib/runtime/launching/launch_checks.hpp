// Checks the caller's queue and buffers before a plan launches anything.
#pragma once

#include "runtime/launching/launcher.hpp"

namespace clsift::core {

// Refuses a buffer that is missing, too small, misaligned, of another context or of the wrong
// access, and outputs that overlap anything.
void check_buffers(const Runtime& runtime, Roles roles, const Layouts& layouts,
                   const Buffers& buffers, DeviceMem workspace = {},
                   std::int64_t workspace_bytes = 0);

// Refuses a queue of another context or device. Returns whether it runs commands in order.
bool check_queue(const Runtime& runtime, cl_command_queue queue);

}  // namespace clsift::core
