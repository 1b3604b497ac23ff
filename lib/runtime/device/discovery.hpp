// Finds the devices, and chooses one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/device/device.hpp"

namespace clsift::core {

// Of all platforms, with those that cannot be used. With none it fails, and says what to install.
std::vector<Device> list_devices();

// By number, "cpu", "gpu" or part of a name; empty for the default.
Device choose_device(const std::string& selector);

// The number of the best usable device that has it.
std::optional<std::size_t> best_with_float64();

}  // namespace clsift::core
