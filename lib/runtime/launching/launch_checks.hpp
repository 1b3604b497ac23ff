// Checks the caller's queue and buffers before a plan launches anything.
#pragma once

#include <initializer_list>

#include "runtime/arrays/overlap.hpp"
#include "runtime/launching/chain.hpp"
#include "runtime/launching/plan.hpp"

namespace clsift::core {

struct DeviceOperand {
  Role role;
  DeviceMem mem;
  const Rows* rows;  // Null if the plan has no such array.
};

// Refuses a buffer that is missing, too small, misaligned, of another context or of the wrong
// access, and outputs that overlap anything.
void check_buffers(const Runtime& runtime, std::initializer_list<DeviceOperand> operands,
                   DeviceMem workspace = {}, std::int64_t workspace_bytes = 0);

// Refuses a queue of another context or device. Returns whether it runs commands in order.
bool check_queue(const Runtime& runtime, cl_command_queue queue);

}  // namespace clsift::core
