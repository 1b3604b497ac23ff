// The user's own kernel, as one more variant.
#pragma once

#include <string>

#include "kernel_compare/workload.hpp"

namespace clsift::compare {

// Builds the kernel named after `operation` in the file at `path`.
Launcher plan_user_kernel(const Bench& bench, const Workload& workload,
                          const std::string& operation, const std::string& path);

}  // namespace clsift::compare
