// Makes a device pose as a lesser one, or as a GPU, so that tests reach every code path on a CPU.
#pragma once

#include <string>

#include "runtime/device/device.hpp"

namespace clsift::core {

// `limits` is a list such as
// "gpu,work_group=64,local_memory=32768,max_allocation=65536,no_float64".
void emulate(Device& device, const std::string& limits);

}  // namespace clsift::core
