#include "api/boundary.hpp"

using namespace clsift::core;

clsift_status clsift_plan_workspace_bytes(const clsift_plan* plan, uint64_t* bytes) {
  return guarded([&] {
    required("bytes", bytes) = required("plan", plan).plan.launcher->workspace().bytes();
  });
}

clsift_status clsift_plan_variant(const clsift_plan* plan, const char** variant) {
  return guarded([&] { required("variant", variant) = required("plan", plan).plan.names.variant; });
}

clsift_status clsift_plan_kernel(const clsift_plan* plan, const char** kernel) {
  return guarded([&] { required("kernel", kernel) = required("plan", plan).plan.names.kernel; });
}

void clsift_plan_destroy(clsift_plan* plan) {
  if (plan != nullptr && !has_parents_driver()) delete plan;
}
