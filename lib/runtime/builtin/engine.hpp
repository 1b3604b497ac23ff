// The built-in device: it runs the kernels as plain functions, on the host's own threads.
#pragma once

#include <optional>

#include "runtime/device/device.hpp"
#include "runtime/launching/engine.hpp"

namespace clsift::core::builtin {

inline constexpr const char* kName = "builtin";

// With so many threads; 0 for CLSIFT_THREADS, else one a core. Nothing if this build lacks it.
std::optional<Device> describe(std::int64_t threads = 0);

std::unique_ptr<core::Engine> make_engine(const Device& device);

}  // namespace clsift::core::builtin
