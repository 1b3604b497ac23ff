// Device memory and events, for callers that have no OpenCL wrapper of their own.
#pragma once

#include <clsift/context.hpp>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace clsift {
namespace detail {

inline void check_opencl(cl_int code, const std::string& action) {
  if (code == CL_SUCCESS) return;
  const bool memory = code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY ||
                      code == CL_INVALID_BUFFER_SIZE;
  throw Error(memory ? Status::out_of_memory : Status::driver_error,
              (memory ? "not enough memory for " : "the driver failed at ") + action +
                  " (OpenCL error " + std::to_string(code) + ")");
}

// Some drivers report a command that fails after it was enqueued in no other way.
inline void check_command(cl_event event) {
  cl_int status = CL_COMPLETE;
  const cl_int code =
      clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  if (code != CL_SUCCESS) status = code;
  if (status < 0) check_opencl(status, "a command that had been enqueued");
}

}  // namespace detail

/// A place in a device buffer, which it doesn't own. An empty one stands for no array.
class Mem {
 public:
  Mem() = default;
  /// `offset` is the bytes to element [0]...[0].
  Mem(cl_mem buffer, std::uint64_t offset = 0) : c_{buffer, offset} {}

  /// The same for the C API.
  [[nodiscard]] clsift_mem get() const { return c_; }

 private:
  clsift_mem c_{};
};

/// The end of a launch. Copies share the OpenCL event.
class Event {
 public:
  /// Takes over the caller's reference to `event`.
  explicit Event(cl_event event) : handle_(event, clReleaseEvent) {}
  /// The same, for the event that ends these commands.
  Event(cl_event event, std::vector<Event> commands)
      : handle_(event, clReleaseEvent), commands_(std::move(commands)) {}

  /// Blocks until the work is done. Throws if any of its commands failed.
  void wait() const {
    cl_event event = get();
    detail::check_opencl(clWaitForEvents(1, &event), "waiting for an event");
    for (const Event& command : commands_) detail::check_command(command.get());
    detail::check_command(event);
  }

  /// The OpenCL event, for a wait list; lent, not retained.
  [[nodiscard]] cl_event get() const { return handle_.get(); }
  /// The launch's own commands, for a caller that checks their status without `wait`.
  [[nodiscard]] const std::vector<Event>& commands() const { return commands_; }

 private:
  std::shared_ptr<std::remove_pointer_t<cl_event>> handle_;
  std::vector<Event> commands_;
};

/// Device memory. Copies share it.
class Buffer {
 public:
  /// Allocates `bytes`, which may be 0.
  Buffer(const Context& context, std::size_t bytes) : context_(context), bytes_(bytes) {
    cl_int code = CL_SUCCESS;
    // Without this flag, PoCL allocates at the first use, and aborts if it cannot.
    const cl_mem_flags now = context.device().kind == DeviceKind::cpu ? CL_MEM_ALLOC_HOST_PTR : 0;
    cl_mem buffer = clCreateBuffer(context.opencl(), CL_MEM_READ_WRITE | now, bytes > 0 ? bytes : 1,
                                   nullptr, &code);
    detail::check_opencl(code, "a buffer of " + std::to_string(bytes) + " bytes");
    handle_.reset(buffer, clReleaseMemObject);
  }

  /// Copies a vector, an array or a span to the buffer, on the context's queue, and waits.
  template <class Range>
  void write(const Range& source, std::size_t offset = 0) const {
    const auto bytes = std::as_bytes(std::span(source));
    if (!moves_anything(offset, bytes.size())) return;
    cl_event done = nullptr;
    detail::check_opencl(clEnqueueWriteBuffer(context_.queue(), get(), CL_TRUE, offset,
                                              bytes.size(), bytes.data(), 0, nullptr, &done),
                         "writing a buffer");
    Event(done).wait();
  }

  /// Fills a vector, an array or a span from the buffer, on the context's queue, and waits.
  template <class Range>
  void read(Range&& target, std::size_t offset = 0) const {
    const auto bytes = std::as_writable_bytes(std::span(target));
    if (!moves_anything(offset, bytes.size())) return;
    cl_event done = nullptr;
    detail::check_opencl(clEnqueueReadBuffer(context_.queue(), get(), CL_TRUE, offset, bytes.size(),
                                             bytes.data(), 0, nullptr, &done),
                         "reading a buffer");
    Event(done).wait();
  }

  /// The size in bytes.
  [[nodiscard]] std::size_t size() const { return bytes_; }
  /// The place `offset` bytes into the buffer.
  [[nodiscard]] Mem at(std::uint64_t offset) const { return {get(), offset}; }
  /// The start of the buffer.
  operator Mem() const { return get(); }
  /// The OpenCL buffer; lent, not retained.
  [[nodiscard]] cl_mem get() const { return handle_.get(); }

 private:
  [[nodiscard]] bool moves_anything(std::size_t offset, std::size_t bytes) const {
    if (offset > bytes_ || bytes > bytes_ - offset) {
      throw Error(Status::invalid_argument, std::to_string(bytes) + " bytes at offset " +
                                                std::to_string(offset) + " don't fit a buffer of " +
                                                std::to_string(bytes_));
    }
    return bytes > 0;
  }

  Context context_;
  std::size_t bytes_;
  std::shared_ptr<std::remove_pointer_t<cl_mem>> handle_;
};

}  // namespace clsift
