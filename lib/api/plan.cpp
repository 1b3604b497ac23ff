#include "api/boundary.hpp"

using namespace clsift::core;

clsift_status clsift_plan_workspace_bytes(const clsift_plan* plan, uint64_t* bytes) {
  return guarded(
      [&] { required("bytes", bytes) = required("plan", plan).plan->workspace.bytes(); });
}

clsift_status clsift_plan_variant(const clsift_plan* plan, const char** variant) {
  return guarded([&] { required("variant", variant) = required("plan", plan).plan->variant; });
}

void clsift_plan_destroy(clsift_plan* plan) { delete plan; }
