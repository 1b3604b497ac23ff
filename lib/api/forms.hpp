// The three forms in which every operation is exported: a call on host memory, a plan, and its
// launch. Arrays come in the order of the job's roles.
#pragma once

#include "api/boundary.hpp"
#include "pieces/pipeline.hpp"

namespace clsift::core {

using CallersArrays = PerArray<const clsift_array*>;

CallersLayouts layouts_of(const CallersArrays& arrays);

// Refuses an output whose strides give two elements one place.
void check_outputs(Roles roles, const Layouts& layouts);

// Refuses that too, data that is null or misaligned, and outputs that overlap anything.
HostArrays checked_arrays(Roles roles, const Layouts& layouts, const CallersArrays& arrays);

// `report` may be null.
void write_report(const Outcome& outcome, const Device& device, clsift_report* report);

std::int64_t bytes_in(const HostArrays& arrays);

// The job's own namespace has its `forecast`.
template <class Options, class MakeJob, class Call>
clsift_status export_call(const clsift_context* context, const CallersArrays& given,
                          const Options* options, clsift_report* report, MakeJob make_job,
                          Call call) noexcept {
  return guarded([&] {
    Dispatch& devices = devices_of(context);
    const auto job = make_job(layouts_of(given), read_struct("options", options));
    if (report != nullptr) struct_size_of("report", report);
    const HostArrays arrays = checked_arrays(job.kRoles, job.layouts, given);
    const auto attempt = [&](const Runtime& fitting) { return call(fitting, job, arrays); };
    devices.run({bytes_in(arrays), [&](const Runtime& runtime) { return forecast(runtime, job); },
                 [&](const Runtime& runtime) {
                   write_report(with_fitting_groups(runtime, attempt), runtime.device(), report);
                 }});
  });
}

// Gives the caller the plan, or null.
template <class Options, class MakeJob, class MakePlan>
clsift_status export_plan(const char* operation, const clsift_context* context,
                          const CallersLayouts& given, const Options* options, clsift_plan** handle,
                          MakeJob make_job, MakePlan make_plan) noexcept {
  return guarded([&] {
    required("plan", handle) = nullptr;
    const Runtime& runtime = devices_of(context).for_plans();
    const auto job = make_job(given, read_struct("options", options));
    check_outputs(job.kRoles, job.layouts);
    *handle = with_fitting_groups(runtime, [&](const Runtime& fitting) {
      const Plan plan = make_plan(fitting, job);
      plan.rehearse();
      return new clsift_plan{operation, plan};
    });
  });
}

// Refuses the plan of another operation.
const Plan& plan_of(const char* operation, const clsift_plan* handle);

// Refuses a buffer that the engine cannot use, and outputs that overlap anything.
void check_buffers(const Runtime& runtime, Roles roles, const Layouts& layouts,
                   const Buffers& buffers, DeviceMem workspace = {},
                   std::int64_t workspace_bytes = 0);

using Enqueue = std::function<void(Chain&, const Buffers&, DeviceMem workspace)>;

// Checks the launch and its buffers, and then enqueues.
void launch_checked(const Plan& plan, Roles roles, const Layouts& layouts,
                    const PerArray<clsift_mem>& places, const clsift_launch* where,
                    const Enqueue& enqueue);

clsift_status export_launch(const char* operation, Roles roles, const clsift_plan* handle,
                            const PerArray<clsift_mem>& places,
                            const clsift_launch* where) noexcept;

inline DeviceMem from_c(clsift_mem mem) {
  return {mem.buffer, static_cast<std::int64_t>(mem.offset)};
}

}  // namespace clsift::core
