// detect on host memory of any size.
#pragma once

#include <string>

#include "detect/job.hpp"
#include "detect/limits.hpp"
#include "runtime/pipeline.hpp"

namespace clsift::core {

struct DetectArrays {
  HostRows input;
  HostThresholds thresholds;
  HostRows output;
};

Outcome detect_on_host(Runtime& runtime, const DetectJob& job, const DetectArrays& arrays,
                       const std::string& variant);

}  // namespace clsift::core
