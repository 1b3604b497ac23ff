// Finds the devices, and chooses one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/device/device.hpp"

namespace clsift::core {

// Of all platforms, with those that cannot be used, and last the built-in one. With none it fails,
// and says what to install.
std::vector<Device> list_devices();

// By number, "cpu", "gpu" or part of a name; empty for CLSIFT_DEVICE, or else the best. Any OpenCL
// device that can be used beats the built-in one.
Device choose_device(const std::string& selector);

// Of those that can be used, and that the selector, in lower case, matches.
std::optional<Device> best_opencl_device(const std::string& selector, bool needs_float64 = false);

Device device_of(cl_command_queue queue);

// Says that there is no OpenCL device, and what to install.
[[noreturn]] void fail_for_lack_of_opencl();

std::string lower_case(std::string text);

}  // namespace clsift::core
