// What every exported function needs: no exception gets out, and no bad pointer or struct gets in.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include "api/handles.hpp"
#include "runtime/launching/launch_checks.hpp"
#include "runtime/pipeline.hpp"

namespace clsift::core {

// Inside a catch block: keeps the message for clsift_last_error, and gives the status.
clsift_status record_failure() noexcept;

template <class Body>
clsift_status guarded(Body body) noexcept {
  try {
    body();
    return CLSIFT_OK;
  } catch (...) {
    return record_failure();
  }
}

template <class T>
T& required(const char* name, T* pointer) {
  if (pointer == nullptr) reject(name, " is null");
  return *pointer;
}

inline Runtime& runtime_of(const clsift_context* context) {
  return *required("context", context).runtime;
}

inline std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

inline DeviceMem from_c(clsift_mem mem) {
  return {mem.buffer, static_cast<std::int64_t>(mem.offset)};
}

template <class T>
const T* pointer_to(const std::optional<T>& value) {
  return value ? &*value : nullptr;
}

// Null for an array that is not given.
inline const clsift_layout* layout_or_null(const clsift_array* array) {
  return array != nullptr ? &array->layout : nullptr;
}

void read_sized(const char* name, const void* source, void* target, std::size_t known_size);
void write_sized(const char* name, const void* source, void* target, std::size_t known_size);

// Reads a struct that starts with its size. What a shorter one lacks is zero; a longer one must
// hold zeros in the fields that this release doesn't know.
template <class Struct>
Struct read_struct(const char* name, const Struct* source) {
  Struct value{};
  read_sized(name, source, &value, sizeof value);
  return value;
}

// Fills as much of the caller's struct as both sides know.
template <class Struct>
void write_struct(const char* name, const Struct& value, Struct* target) {
  write_sized(name, &value, target, sizeof value);
}

struct HostOperand {
  Role role;
  const clsift_array* array;  // Both null if the call has no such array.
  const Rows* rows;
};

// Refuses data that is null or misaligned, outputs that overlap anything, and a malformed report.
void check_host_call(std::initializer_list<HostOperand> operands, const clsift_report* report);

inline HostRows host_rows(const clsift_array* array, const Rows& rows) {
  return {static_cast<std::byte*>(array->data), rows};
}

// `report` may be null.
void write_report(const Outcome& outcome, clsift_report* report);

// Gives the caller the plan that `make` returns, or null if that throws.
template <class Make>
clsift_status export_plan(clsift_plan** plan, Make make) noexcept {
  return guarded([&] {
    required("plan", plan) = nullptr;
    *plan = new clsift_plan{make()};
  });
}

template <class Job, class Buffers>
const PlanOf<Job, Buffers>& plan_of(const char* operation, const clsift_plan* handle) {
  const Plan& plan = *required("plan", handle).plan;
  if (std::string_view(plan.operation) != operation) {
    reject("plan is a plan of ", plan.operation, "; this call needs one of ", operation);
  }
  return static_cast<const PlanOf<Job, Buffers>&>(plan);
}

// Checks the launch and its buffers, and then enqueues the plan.
template <class Job, class Buffers>
void launch_plan(const PlanOf<Job, Buffers>& plan, const clsift_launch* where,
                 const Buffers& buffers, std::initializer_list<DeviceOperand> operands) {
  const clsift_launch launch = read_struct("launch", where);
  Runtime& runtime = *plan.runtime;
  cl_command_queue queue = launch.queue != nullptr ? launch.queue : runtime.default_queue();
  const bool in_order = check_queue(runtime, queue);
  if (launch.wait_count > 0) required("wait_list", launch.wait_list);
  check_buffers(runtime, operands, from_c(launch.workspace), plan.workspace.bytes());
  Chain chain(runtime, queue,
              {{launch.wait_list, launch.wait_count}, !in_order || launch.done != nullptr});
  plan.launcher->enqueue(chain, buffers, from_c(launch.workspace));
  if (launch.done != nullptr) *launch.done = chain.release_event();
}

}  // namespace clsift::core
