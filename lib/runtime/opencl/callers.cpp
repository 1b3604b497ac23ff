// Calls OpenCL's C functions: the wrappers would retain and release at every launch.
#include "runtime/opencl/callers.hpp"

#include "runtime/opencl/chain.hpp"

namespace clsift::core::opencl {
namespace {

template <class Value>
Value buffer_info(const char* name, cl_mem buffer, cl_mem_info property) {
  Value value{};
  if (clGetMemObjectInfo(buffer, property, sizeof(Value), &value, nullptr) != CL_SUCCESS) {
    reject(name, " is not a valid OpenCL buffer");
  }
  return value;
}

template <class Value>
Value queue_info(cl_command_queue queue, cl_command_queue_info property) {
  Value value{};
  if (clGetCommandQueueInfo(queue, property, sizeof(Value), &value, nullptr) != CL_SUCCESS) {
    reject("queue", " is not a valid OpenCL queue");
  }
  return value;
}

// Returns whether it runs commands in order.
bool check_queue(const Runtime& runtime, cl_command_queue queue) {
  if (queue_info<cl_context>(queue, CL_QUEUE_CONTEXT) != runtime.context()) {
    reject("queue", " belongs to another OpenCL context than the plan");
  }
  if (queue_info<cl_device_id>(queue, CL_QUEUE_DEVICE) != runtime.device().id) {
    reject("queue", " is for another device than the plan's, ", runtime.device().name);
  }
  return (queue_info<cl_command_queue_properties>(queue, CL_QUEUE_PROPERTIES) &
          CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
}

}  // namespace

Region callers_region(cl_context context, const Role& role, const Rows& rows, DeviceMem mem,
                      std::int64_t alignment) {
  const char* name = role.name;
  cl_mem buffer = buffer_of(mem);
  const std::int64_t offset = mem.offset;
  const Span span = rows.span();
  if (buffer == nullptr)
    reject(name, " has no buffer; the plan needs one of ", span.bytes(), " bytes");
  if (buffer_info<cl_context>(name, buffer, CL_MEM_CONTEXT) != context) {
    reject(name, " is a buffer of another OpenCL context than the plan's");
  }
  if (offset % alignment != 0) {
    reject(name, " has the offset ", offset, "; it must be a multiple of ", alignment, " bytes");
  }
  const auto size = static_cast<std::int64_t>(buffer_info<std::size_t>(name, buffer, CL_MEM_SIZE));
  if (offset < -span.begin || offset > size - span.end) {
    reject(name, "'s buffer is too small: it has ", size, " bytes, and from the offset ", offset,
           " the array reaches over bytes ", span.begin, " to ", span.end);
  }
  const auto flags = buffer_info<cl_mem_flags>(name, buffer, CL_MEM_FLAGS);
  if ((flags & CL_MEM_WRITE_ONLY) != 0 || (role.is_written && (flags & CL_MEM_READ_ONLY) != 0)) {
    reject(name, "'s buffer is ", (flags & CL_MEM_WRITE_ONLY) != 0 ? "write-only" : "read-only",
           "; kernels read every buffer, outputs too, so make it CL_MEM_READ_WRITE");
  }
  cl_mem parent = buffer_info<cl_mem>(name, buffer, CL_MEM_ASSOCIATED_MEMOBJECT);
  if (parent == nullptr) return {role, &rows, buffer, offset};
  const auto origin =
      static_cast<std::int64_t>(buffer_info<std::size_t>(name, buffer, CL_MEM_OFFSET));
  return {role, &rows, parent, origin + offset};
}

void launch_for_caller(const Runtime& runtime, const clsift_launch& launch,
                       const std::function<void(core::Chain&)>& enqueue) {
  cl_command_queue queue = launch.queue != nullptr ? launch.queue : runtime.default_queue();
  const bool in_order = check_queue(runtime, queue);
  if (launch.wait_count > 0) required("wait_list", launch.wait_list);
  const bool needs_events = !in_order || launch.done != nullptr || launch.on_command != nullptr;
  Chain chain(runtime, queue,
              {{launch.wait_list, launch.wait_count},
               needs_events,
               launch.on_command,
               launch.command_data});
  enqueue(chain);
  if (launch.done != nullptr) *launch.done = chain.release_event();
}

}  // namespace clsift::core::opencl
