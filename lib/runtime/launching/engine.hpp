// The seam between the operations and a way to run kernels: lib/runtime/opencl or builtin.
#pragma once

#include <memory>

#include "runtime/device/memory.hpp"

namespace clsift::core {

class Queue;

// One for a context's device. Safe to use from many threads.
class Engine {
 public:
  virtual ~Engine() = default;

  // Of at least one byte. `contents`, if given, is copied.
  virtual DeviceBuffer allocate(std::int64_t bytes, const void* contents) = 0;
  // On a device that shares memory: a buffer that is these bytes, or an empty one if it cannot be.
  virtual DeviceBuffer borrow(std::byte* begin, std::byte* end, bool is_written) = 0;
  virtual std::unique_ptr<Queue> make_queue() = 0;

  // What plans and callers' programs work in. The queue is the caller's, or else an in-order one.
  [[nodiscard]] virtual cl_context opencl_context() const { return nullptr; }
  [[nodiscard]] virtual cl_command_queue opencl_queue() const { return nullptr; }
};

}  // namespace clsift::core
