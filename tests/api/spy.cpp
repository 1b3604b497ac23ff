// The library is linked in statically, so its calls end at these functions, not at the loader's.
#include "api/spy.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstring>

namespace clsift::test {
namespace {

thread_local Spy* active = nullptr;

cl_int admit(const char* function) {
  return active != nullptr ? active->admit(function) : CL_SUCCESS;
}

template <class Function, class... Arguments>
cl_int forward(const char* name, Function real, Arguments... arguments) {
  const cl_int code = admit(name);
  return code != CL_SUCCESS ? code : real(arguments...);
}

cl_device_id odd_device() { return reinterpret_cast<cl_device_id>(&active); }

cl_int note_transfer(cl_int code, const cl_event* done) {
  if (active != nullptr && code == CL_SUCCESS) active->enqueued(done);
  return code;
}

cl_int note_command(cl_int code, cl_uint count, const cl_event* waits, const cl_event* done) {
  if (active != nullptr && code == CL_SUCCESS) {
    active->commands.push_back({{waits, waits + count}, done != nullptr ? *done : nullptr});
  }
  return note_transfer(code, done);
}

}  // namespace

Spy::Spy() { active = this; }

Spy::~Spy() { active = nullptr; }

void Spy::fail(const std::string& function, int nth, cl_int code) {
  failing_function_ = function;
  calls_before_failure_ = nth;
  failure_ = code;
}

cl_int Spy::admit(const char* function) {
  calls.emplace_back(function);
  if (failing_function_ != function || calls_before_failure_-- != 0) return CL_SUCCESS;
  has_failed_a_call = true;
  return failure_;
}

void Spy::enqueued(const cl_event* event) {
  if (commands_before_failure_-- != 0) return;
  has_failed_a_call = true;
  if (event != nullptr) failed_event = *event;
}

template <auto* function>
auto* next_after(const char* name) {
  static auto* const next = reinterpret_cast<decltype(function)>(dlsym(RTLD_NEXT, name));
  return next;
}

#define WRAP(Result, name, ...) Result name(__VA_ARGS__)
#define REAL(name) next_after<&::name>(#name)
#define FORWARD(name, ...) forward(#name, REAL(name), __VA_ARGS__)
#define EVENTS cl_uint count, const cl_event *waits, cl_event *done
#define COMMAND(name, ...) \
  note_command(FORWARD(name, __VA_ARGS__, count, waits, done), count, waits, done)

extern "C" {

WRAP(cl_mem, clCreateBuffer, cl_context context, cl_mem_flags flags, size_t size, void* host,
     cl_int* code) {
  const cl_int failure = admit("clCreateBuffer");
  if (active != nullptr) active->largest_buffer = std::max(active->largest_buffer, size);
  if (active != nullptr && (flags & CL_MEM_USE_HOST_PTR) != 0) {
    active->host_memory_used.emplace_back(static_cast<char*>(host),
                                          static_cast<char*>(host) + size);
  }
  if (failure == CL_SUCCESS) return REAL(clCreateBuffer)(context, flags, size, host, code);
  if (code != nullptr) *code = failure;
  return nullptr;
}

WRAP(void*, clEnqueueMapBuffer, cl_command_queue queue, cl_mem buffer, cl_bool blocks,
     cl_map_flags flags, size_t offset, size_t size, EVENTS, cl_int* code) {
  const cl_int failure = admit("clEnqueueMapBuffer");
  if (code != nullptr) *code = failure;
  if (failure != CL_SUCCESS) return nullptr;
  void* mapped = REAL(clEnqueueMapBuffer)(queue, buffer, blocks, flags, offset, size, count, waits,
                                          done, code);
  note_transfer(CL_SUCCESS, done);
  return mapped;
}

WRAP(cl_int, clBuildProgram, cl_program program, cl_uint count, const cl_device_id* devices,
     const char* options, void (*notify)(cl_program, void*), void* data) {
  return FORWARD(clBuildProgram, program, count, devices, options, notify, data);
}

WRAP(cl_int, clFinish, cl_command_queue queue) { return FORWARD(clFinish, queue); }

WRAP(cl_int, clWaitForEvents, cl_uint count, const cl_event* events) {
  return FORWARD(clWaitForEvents, count, events);
}

WRAP(cl_int, clEnqueueReadBuffer, cl_command_queue queue, cl_mem buffer, cl_bool blocks,
     size_t offset, size_t size, void* host, EVENTS) {
  return note_transfer(
      FORWARD(clEnqueueReadBuffer, queue, buffer, blocks, offset, size, host, count, waits, done),
      done);
}

WRAP(cl_int, clEnqueueWriteBuffer, cl_command_queue queue, cl_mem buffer, cl_bool blocks,
     size_t offset, size_t size, const void* host, EVENTS) {
  return note_transfer(
      FORWARD(clEnqueueWriteBuffer, queue, buffer, blocks, offset, size, host, count, waits, done),
      done);
}

WRAP(cl_int, clGetEventInfo, cl_event event, cl_event_info what, size_t size, void* value,
     size_t* needed) {
  const cl_int code = REAL(clGetEventInfo)(event, what, size, value, needed);
  if (active != nullptr && event == active->failed_event &&
      what == CL_EVENT_COMMAND_EXECUTION_STATUS) {
    *static_cast<cl_int*>(value) = CL_INVALID_OPERATION;
  }
  return code;
}

WRAP(cl_int, clGetKernelWorkGroupInfo, cl_kernel kernel, cl_device_id device,
     cl_kernel_work_group_info what, size_t size, void* value, size_t* needed) {
  const cl_int code = REAL(clGetKernelWorkGroupInfo)(kernel, device, what, size, value, needed);
  if (active != nullptr && active->kernel_group_limit > 0 && what == CL_KERNEL_WORK_GROUP_SIZE) {
    *static_cast<size_t*>(value) = active->kernel_group_limit;
  }
  return code;
}

WRAP(cl_int, clGetDeviceIDs, cl_platform_id platform, cl_device_type type, cl_uint room,
     cl_device_id* devices, cl_uint* count) {
  if (active == nullptr || active->odd_device.empty())
    return REAL(clGetDeviceIDs)(platform, type, room, devices, count);
  const cl_int code = REAL(clGetDeviceIDs)(platform, type, room > 0 ? room - 1 : 0,
                                           room > 0 ? devices + 1 : nullptr, count);
  if (code != CL_SUCCESS) return code;
  if (count != nullptr) ++*count;
  if (room > 0) {
    devices[0] = odd_device();
    active->real_device = devices[1];
  }
  return code;
}

WRAP(cl_int, clGetDeviceInfo, cl_device_id device, cl_device_info what, size_t size, void* value,
     size_t* needed) {
  if (device != odd_device()) return REAL(clGetDeviceInfo)(device, what, size, value, needed);
  const auto answer = active->odd_device.find(what);
  if (answer == active->odd_device.end())
    return REAL(clGetDeviceInfo)(active->real_device, what, size, value, needed);
  if (needed != nullptr) *needed = answer->second.size();
  if (value != nullptr)
    std::memcpy(value, answer->second.data(), std::min(size, answer->second.size()));
  return answer->second.empty() ? CL_INVALID_VALUE : CL_SUCCESS;
}

WRAP(cl_int, clRetainDevice, cl_device_id device) {
  return device == odd_device() ? CL_SUCCESS : REAL(clRetainDevice)(device);
}

WRAP(cl_int, clReleaseDevice, cl_device_id device) {
  return device == odd_device() ? CL_SUCCESS : REAL(clReleaseDevice)(device);
}

WRAP(cl_int, clEnqueueNDRangeKernel, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
     const size_t* offset, const size_t* global, const size_t* local, EVENTS) {
  if (active != nullptr && active->kernel_group_limit > 0 && active->launches_before_limit-- <= 0 &&
      *local > active->kernel_group_limit) {
    ++active->refused_launches;
    return CL_INVALID_WORK_GROUP_SIZE;
  }
  return COMMAND(clEnqueueNDRangeKernel, queue, kernel, dimensions, offset, global, local);
}

WRAP(cl_int, clEnqueueFillBuffer, cl_command_queue queue, cl_mem buffer, const void* pattern,
     size_t pattern_size, size_t offset, size_t size, EVENTS) {
  return COMMAND(clEnqueueFillBuffer, queue, buffer, pattern, pattern_size, offset, size);
}

WRAP(cl_int, clEnqueueCopyBuffer, cl_command_queue queue, cl_mem source, cl_mem target, size_t from,
     size_t to, size_t size, EVENTS) {
  return COMMAND(clEnqueueCopyBuffer, queue, source, target, from, to, size);
}

}  // extern "C"

}  // namespace clsift::test
