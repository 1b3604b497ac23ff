/* Preloaded, this turns each launch into a marker, so that a job builds its programs and runs none.
 */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local,
                              cl_uint wait_count, const cl_event* wait_list, cl_event* done) {
  return clEnqueueMarkerWithWaitList(queue, wait_count, wait_list, done);
}
