#include "api/forms.hpp"

#include <algorithm>

#include "runtime/arrays/overlap.hpp"
#include "runtime/launching/engine.hpp"

namespace clsift::core {

CallersLayouts layouts_of(const CallersArrays& arrays) {
  CallersLayouts layouts{};
  std::ranges::transform(arrays, layouts.begin(), [](const clsift_array* array) {
    return array != nullptr ? &array->layout : nullptr;
  });
  return layouts;
}

void check_outputs(Roles roles, const Layouts& layouts) {
  for (std::size_t id = 0; id < roles.size(); ++id) {
    if (roles[id].is_written && layouts[id]) check_distinct_elements(roles[id].name, *layouts[id]);
  }
}

HostArrays checked_arrays(Roles roles, const Layouts& layouts, const CallersArrays& arrays) {
  check_outputs(roles, layouts);
  HostArrays checked;
  PerArray<Region> regions;
  for (std::size_t id = 0; id < roles.size(); ++id) {
    if (arrays[id] == nullptr) continue;
    const Role& role = roles[id];
    const Rows& rows = *layouts[id];
    checked[id] = {{static_cast<std::byte*>(arrays[id]->data), rows}, role, is_contiguous(rows)};
    checked[id]->given = &arrays[id]->layout;
    regions[id] = host_region(role, rows, arrays[id]->data);
  }
  check_no_overlap(regions);
  return checked;
}

std::int64_t bytes_in(const HostArrays& arrays) {
  std::int64_t bytes = 0;
  for (const std::optional<HostArray>& array : arrays) bytes += array ? array->rows.bytes() : 0;
  return bytes;
}

void write_report(const Outcome& outcome, const Device& device, clsift_report* report) {
  if (report == nullptr) return;
  const auto count = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
  write_struct(
      "report",
      clsift_report{0, outcome.names.variant, count(outcome.pieces), count(outcome.device_bytes),
                    count(outcome.hits), outcome.names.kernel, device.name.c_str()},
      report);
}

const Plan& plan_of(const char* operation, const clsift_plan* handle) {
  if (std::string_view(required("plan", handle).operation) != operation) {
    reject("plan", " is a plan of ", handle->operation, "; this call needs one of ", operation);
  }
  require_own_process();
  return handle->plan;
}

void check_buffers(const Runtime& runtime, Roles roles, const Layouts& layouts,
                   const Buffers& buffers, DeviceMem workspace, std::int64_t workspace_bytes) {
  std::array<Region, kMaxArrays + 1> regions;
  for (std::size_t array = 0; array < roles.size(); ++array) {
    const std::optional<Rows>& rows = layouts[array];
    if (!rows && buffers[array])
      reject(roles[array].name, " has a buffer, but the plan has no such array");
    if (!rows || rows->size() == 0) continue;
    regions[array] =
        runtime.engine().callers_region(roles[array], *rows, buffers[array], bytes_of(rows->dtype));
  }
  const Rows scratch{DType::uint8, workspace_bytes};
  if (workspace_bytes > 0) {
    regions.back() = runtime.engine().callers_region(writes("workspace", Cut::whole), scratch,
                                                     workspace, Workspace::kAlignment);
  }
  check_no_overlap(regions);
}

void launch_checked(const Plan& plan, Roles roles, const Layouts& layouts,
                    const PerArray<clsift_mem>& places, const clsift_launch* where,
                    const Enqueue& enqueue) {
  const clsift_launch launch = read_struct("launch", where);
  Buffers buffers;
  std::ranges::transform(places, buffers.begin(), from_c);
  const DeviceMem workspace = from_c(launch.workspace);
  plan.runtime.engine().launch_for_caller(plan.runtime, launch, [&](Chain& chain) {
    check_buffers(plan.runtime, roles, layouts, buffers, workspace,
                  plan.launcher->workspace().bytes());
    enqueue(chain, buffers, workspace);
  });
}

clsift_status export_launch(const char* operation, Roles roles, const clsift_plan* handle,
                            const PerArray<clsift_mem>& places,
                            const clsift_launch* where) noexcept {
  return guarded([&] {
    const Plan& plan = plan_of(operation, handle);
    launch_checked(plan, roles, plan.layouts, places, where,
                   [&](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
                     plan.launcher->enqueue(chain, buffers, workspace);
                   });
  });
}

}  // namespace clsift::core
