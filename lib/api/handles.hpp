// What the C API's opaque handles hold.
#pragma once

#include "runtime/fallback.hpp"
#include "runtime/launching/plan.hpp"

struct clsift_context {
  explicit clsift_context(const clsift_context_options& options)
      : runtime(options), fallback(options) {}

  clsift::core::Runtime runtime;
  mutable clsift::core::Float64Fallback fallback;
};

struct clsift_plan {
  const char* operation;
  clsift::core::Plan plan;
};
