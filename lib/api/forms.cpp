#include "api/forms.hpp"

#include <algorithm>

#include "runtime/arrays/overlap.hpp"
#include "runtime/launching/launch_checks.hpp"
#include "runtime/opencl/chain.hpp"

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

void launch_checked(const Plan& plan, Roles roles, const Layouts& layouts,
                    const PerArray<clsift_mem>& places, const clsift_launch* where,
                    const Enqueue& enqueue) {
  const clsift_launch launch = read_struct("launch", where);
  cl_command_queue queue = launch.queue != nullptr ? launch.queue : plan.runtime.default_queue();
  const bool in_order = check_queue(plan.runtime, queue);
  if (launch.wait_count > 0) required("wait_list", launch.wait_list);
  Buffers buffers;
  std::ranges::transform(places, buffers.begin(), from_c);
  check_buffers(plan.runtime, roles, layouts, buffers, from_c(launch.workspace),
                plan.launcher->workspace().bytes());
  const bool needs_events = !in_order || launch.done != nullptr || launch.on_command != nullptr;
  opencl::Chain chain(plan.runtime, queue,
                      {{launch.wait_list, launch.wait_count},
                       needs_events,
                       launch.on_command,
                       launch.command_data});
  enqueue(chain, buffers, from_c(launch.workspace));
  if (launch.done != nullptr) *launch.done = chain.release_event();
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
