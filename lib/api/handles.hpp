// What the C API's opaque handles hold.
#pragma once

#include "runtime/launching/plan.hpp"

struct clsift_context {
  clsift::core::Runtime runtime;
};

struct clsift_plan {
  const char* operation;
  clsift::core::Plan plan;
};
