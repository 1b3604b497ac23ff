// What the C API's opaque handles hold.
#pragma once

#include "runtime/dispatch.hpp"
#include "runtime/launching/plan.hpp"

struct clsift_context {
  explicit clsift_context(const clsift_context_options& options) : devices(options) {}

  mutable clsift::core::Dispatch devices;
};

struct clsift_plan {
  const char* operation;
  clsift::core::Plan plan;
};
