// The seam between the operations and a way to run kernels: lib/runtime/opencl, builtin or cuda.
#pragma once

#include <functional>
#include <memory>

#include "runtime/arrays/overlap.hpp"
#include "runtime/device/memory.hpp"
#include "runtime/errors.hpp"

namespace clsift::core {

class Chain;
class Queue;

// One for a context's device. Safe to use from many threads.
class Engine {
 public:
  virtual ~Engine() = default;

  // Of at least one byte. `contents`, if given, is copied.
  virtual DeviceBuffer allocate(std::int64_t bytes, const void* contents) = 0;
  // On a device that shares memory: a buffer that is these bytes, or an empty one if it cannot be.
  virtual DeviceBuffer borrow(std::byte* /*begin*/, std::byte* /*end*/, bool /*is_written*/) {
    return {};
  }
  virtual std::unique_ptr<Queue> make_queue() = 0;

  // These two are for an engine that has plans. Both refuse what of the caller's it cannot use.
  [[nodiscard]] virtual Region callers_region(const Role& /*role*/, const Rows& /*rows*/,
                                              DeviceMem /*mem*/, std::int64_t /*alignment*/) const {
    fail(Status::internal_error, "the device has no plans");
  }
  virtual void launch_for_caller(const Runtime& /*runtime*/, const clsift_launch& /*launch*/,
                                 const std::function<void(Chain&)>& /*enqueue*/) const {
    fail(Status::internal_error, "the device has no plans");
  }

  // What plans and callers' programs work in. The queue is the caller's, or else an in-order one.
  [[nodiscard]] virtual cl_context opencl_context() const { return nullptr; }
  [[nodiscard]] virtual cl_command_queue opencl_queue() const { return nullptr; }
};

}  // namespace clsift::core
