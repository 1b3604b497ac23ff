// Makes a device pose as a lesser one, or as a GPU, so that tests reach every code path on a CPU.
#pragma once

#include <string>
#include <string_view>

#include "runtime/device/device.hpp"

namespace clsift::core {

// `limits` is a list such as
// "gpu,work_group=64,local_memory=32768,max_allocation=65536,no_float64". Of those, the
// built-in device takes only max_allocation, since its programs are fixed.
void emulate(Device& device, const std::string& limits);

// What the list's "instructions=avx2" names for the built-in device; empty without that.
std::string_view emulated_instructions(std::string_view limits);

}  // namespace clsift::core
