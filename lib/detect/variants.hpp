// The table of detect's variants.
#pragma once

#include "detect/job.hpp"
#include "detect/launcher.hpp"
#include "runtime/tuning/variant.hpp"

namespace clsift::core {

const Operation<DetectJob, DetectBuffers>& detect_operation();

}  // namespace clsift::core
