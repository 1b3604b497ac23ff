// The built-in lists of jobs.
#pragma once

#include <clsift/context.hpp>
#include <vector>

#include "kernel_compare/jobs.hpp"

namespace clsift::compare {

// The standard suite, or the jobs of `grid` or `tune`, sized for the device. --op and --variant
// leave out the operations that they don't name.
std::vector<Job> built_in_jobs(const options::Arguments& arguments, const DeviceInfo& device);

}  // namespace clsift::compare
