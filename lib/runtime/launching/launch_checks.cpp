// Calls OpenCL's C functions: the wrappers would retain and release at every launch.
#include "runtime/launching/launch_checks.hpp"

#include "runtime/arrays/overlap.hpp"
#include "runtime/opencl/chain.hpp"

namespace clsift::core {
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

Region checked_region(const Runtime& runtime, const Role& role, const Rows& rows, DeviceMem mem,
                      std::int64_t alignment) {
  const char* name = role.name;
  cl_mem buffer = opencl::buffer_of(mem);
  const std::int64_t offset = mem.offset;
  const Span span = rows.span();
  if (buffer == nullptr)
    reject(name, " has no buffer; the plan needs one of ", span.bytes(), " bytes");
  if (buffer_info<cl_context>(name, buffer, CL_MEM_CONTEXT) != runtime.context()) {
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

}  // namespace

void check_buffers(const Runtime& runtime, Roles roles, const Layouts& layouts,
                   const Buffers& buffers, DeviceMem workspace, std::int64_t workspace_bytes) {
  std::array<Region, kMaxArrays + 1> regions;
  for (std::size_t array = 0; array < roles.size(); ++array) {
    const std::optional<Rows>& rows = layouts[array];
    if (!rows && buffers[array])
      reject(roles[array].name, " has a buffer, but the plan has no such array");
    if (!rows || rows->size() == 0) continue;
    regions[array] =
        checked_region(runtime, roles[array], *rows, buffers[array], bytes_of(rows->dtype));
  }
  const Rows scratch{DType::uint8, workspace_bytes};
  if (workspace_bytes > 0) {
    regions.back() = checked_region(runtime, writes("workspace", Cut::whole), scratch, workspace,
                                    Workspace::kAlignment);
  }
  check_no_overlap(regions);
}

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

}  // namespace clsift::core
