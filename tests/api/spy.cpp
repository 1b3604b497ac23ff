// The linker's --wrap sends each call of F to __wrap_F, and __real_F to the OpenCL loader.
#include "api/spy.hpp"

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

cl_int note_command(cl_int code, cl_uint count, const cl_event* waits, const cl_event* done) {
  if (active != nullptr && code == CL_SUCCESS) {
    active->commands.push_back({{waits, waits + count}, done != nullptr ? *done : nullptr});
  }
  return code;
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

#define WRAP(name, ...)         \
  decltype(name) __real_##name; \
  auto __wrap_##name(__VA_ARGS__)
#define FORWARD(name, ...) forward(#name, __real_##name, __VA_ARGS__)
#define EVENTS cl_uint count, const cl_event *waits, cl_event *done
#define COMMAND(name, ...) \
  note_command(FORWARD(name, __VA_ARGS__, count, waits, done), count, waits, done)

extern "C" {

WRAP(clCreateBuffer, cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* code)
    ->cl_mem {
  const cl_int failure = admit("clCreateBuffer");
  if (failure == CL_SUCCESS) return __real_clCreateBuffer(context, flags, size, host, code);
  if (code != nullptr) *code = failure;
  return nullptr;
}

WRAP(clEnqueueMapBuffer, cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
     size_t offset, size_t size, EVENTS, cl_int* code)
    ->void* {
  const cl_int failure = admit("clEnqueueMapBuffer");
  if (code != nullptr) *code = failure;
  if (failure != CL_SUCCESS) return nullptr;
  return __real_clEnqueueMapBuffer(queue, buffer, blocks, flags, offset, size, count, waits, done,
                                   code);
}

WRAP(clBuildProgram, cl_program program, cl_uint count, const cl_device_id* devices,
     const char* options, void (*notify)(cl_program, void*), void* data) {
  return FORWARD(clBuildProgram, program, count, devices, options, notify, data);
}

WRAP(clFinish, cl_command_queue queue) { return FORWARD(clFinish, queue); }

WRAP(clWaitForEvents, cl_uint count, const cl_event* events) {
  return FORWARD(clWaitForEvents, count, events);
}

WRAP(clEnqueueReadBuffer, cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
     size_t size, void* host, EVENTS) {
  return FORWARD(clEnqueueReadBuffer, queue, buffer, blocks, offset, size, host, count, waits,
                 done);
}

WRAP(clEnqueueNDRangeKernel, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
     const size_t* offset, const size_t* global, const size_t* local, EVENTS) {
  return COMMAND(clEnqueueNDRangeKernel, queue, kernel, dimensions, offset, global, local);
}

WRAP(clEnqueueFillBuffer, cl_command_queue queue, cl_mem buffer, const void* pattern,
     size_t pattern_size, size_t offset, size_t size, EVENTS) {
  return COMMAND(clEnqueueFillBuffer, queue, buffer, pattern, pattern_size, offset, size);
}

WRAP(clEnqueueCopyBuffer, cl_command_queue queue, cl_mem source, cl_mem target, size_t from,
     size_t to, size_t size, EVENTS) {
  return COMMAND(clEnqueueCopyBuffer, queue, source, target, from, to, size);
}

}  // extern "C"

}  // namespace clsift::test
