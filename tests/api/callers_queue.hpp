// OpenCL objects as a program that uses clsift has them already.
#pragma once

#include <clsift/buffer.hpp>
#include <memory>

#include "support/targets.hpp"

namespace clsift::test {

using QueueHandle = std::shared_ptr<_cl_command_queue>;

// Out of order only where the device can do that.
inline QueueHandle make_queue(cl_context context, cl_device_id device, bool out_of_order) {
  cl_command_queue_properties offered = 0;
  clGetDeviceInfo(device, CL_DEVICE_QUEUE_PROPERTIES, sizeof offered, &offered, nullptr);
  const auto properties = out_of_order ? offered & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0;
  cl_int code = CL_SUCCESS;
  cl_command_queue queue = clCreateCommandQueue(context, device, properties, &code);
  detail::check_opencl(code, "making a queue");
  return {queue, clReleaseCommandQueue};
}

// An out-of-order queue in an OpenCL context of its own.
struct CallersQueue {
  explicit CallersQueue(const Target& target) {
    cl_device_id device = target.context.device().id;
    context.reset(clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr),
                  clReleaseContext);
    queue = make_queue(context.get(), device, true);
  }

  std::shared_ptr<_cl_context> context;
  QueueHandle queue;
};

}  // namespace clsift::test
