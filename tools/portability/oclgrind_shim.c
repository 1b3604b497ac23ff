/* Preloaded, this keeps Oclgrind 21.10's record of initialised memory right. Oclgrind takes each
 * write by the host for a write of the whole buffer, and forgets the rest of it; and a new buffer
 * inherits the record of a released one. So here a kernel does every write, and no buffer is
 * released. It serves one thread. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#define EVENTS cl_uint wait_count, const cl_event *wait_list, cl_event *done

static cl_context context_of(cl_mem buffer) {
  cl_context context = NULL;
  clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof context, &context, NULL);
  return context;
}

static cl_kernel repeat_kernel(cl_context context) {
  static const char* source =
      "kernel void repeat(global const uchar* source, ulong from, ulong period,"
      "                   global uchar* target, ulong to, ulong size) {"
      "  for (ulong i = 0; i < size; ++i) target[to + i] = source[from + i % period];"
      "}";
  static cl_context built_for = NULL;
  static cl_kernel kernel = NULL;
  if (context != built_for) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    kernel = clCreateKernel(program, "repeat", NULL);
    built_for = context;
  }
  return kernel;
}

/* Writes `size` bytes, by repeating `period` bytes of the source. */
static cl_int repeat(cl_command_queue queue, cl_mem source, size_t from, size_t period,
                     cl_mem target, size_t to, size_t size, EVENTS) {
  const size_t one = 1;
  const void* arguments[] = {&source, &from, &period, &target, &to, &size};
  cl_kernel kernel = repeat_kernel(context_of(target));
  for (cl_uint i = 0; i < 6; ++i) clSetKernelArg(kernel, i, sizeof(cl_ulong), arguments[i]);
  return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, wait_count, wait_list, done);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem source, cl_mem target, size_t from,
                           size_t to, size_t size, EVENTS) {
  return repeat(queue, source, from, size, target, to, size, wait_count, wait_list, done);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem target, const void* pattern,
                           size_t period, size_t to, size_t size, EVENTS) {
  cl_mem source =
      clCreateBuffer(context_of(target), CL_MEM_COPY_HOST_PTR, period, (void*)pattern, NULL);
  return repeat(queue, source, 0, period, target, to, size, wait_count, wait_list, done);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem target, cl_bool blocks, size_t to,
                            size_t size, const void* host, EVENTS) {
  const cl_int code =
      clEnqueueFillBuffer(queue, target, host, size, to, size, wait_count, wait_list, done);
  return code == CL_SUCCESS && blocks ? clFinish(queue) : code;
}

cl_int clReleaseMemObject(cl_mem buffer) {
  (void)buffer;
  return CL_SUCCESS;
}
