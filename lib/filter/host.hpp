// A filter on host memory, cut into pieces between signals and along them.
#pragma once

#include <cstddef>
#include <string>

#include "filter/job.hpp"
#include "runtime/pipeline.hpp"

namespace clsift::core {

Outcome filter_on_host(Runtime& runtime, const FilterJob& job, const HostRows& input,
                       const HostRows& output, const std::string& requested_variant);

}  // namespace clsift::core
