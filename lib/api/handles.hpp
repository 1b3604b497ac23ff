// What the C API's opaque handles hold.
#pragma once

#include <memory>

#include "runtime/launching/plan.hpp"
#include "runtime/runtime.hpp"

struct clsift_context {
  std::shared_ptr<clsift::core::Runtime> runtime;
};

struct clsift_plan {
  std::unique_ptr<clsift::core::Plan> plan;
};
