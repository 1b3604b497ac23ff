#include "runtime/errors.hpp"

#include <new>

#include "runtime/opencl/clhpp.hpp"

namespace clsift::core {
namespace {

Error from_driver(const cl::Error& error) {
  const std::string detail = concat(error.what(), " gave OpenCL error ", error.err());
  switch (error.err()) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_INVALID_BUFFER_SIZE:
      return {Status::out_of_memory, concat("the device is out of memory (", detail,
                                            "); a lower memory limit makes smaller pieces")};
    case CL_OUT_OF_HOST_MEMORY:
      return {Status::out_of_memory, concat("the driver is out of host memory (", detail, ")")};
    case CL_OUT_OF_RESOURCES:
      return {Status::driver_error, concat("the device ran out of resources (", detail, ")")};
    case CL_PLATFORM_NOT_FOUND_KHR:
      return {Status::no_device,
              "OpenCL's loader was not found; install the package ocl-icd-libopencl1 (Debian, "
              "Ubuntu) or ocl-icd (elsewhere)"};
    case CL_INVALID_EVENT_WAIT_LIST:
    case CL_INVALID_CONTEXT:
      return {Status::invalid_argument,
              concat("an event is not valid, or is from another OpenCL context (", detail, ")")};
    default: return {Status::driver_error, detail};
  }
}

}  // namespace

void check_driver(cl_int code, const char* call) {
  if (code != CL_SUCCESS) throw cl::Error(code, call);
}

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const cl::Error& error) {
    return from_driver(error);
  } catch (const std::bad_alloc&) {
    return {Status::out_of_memory, "the host is out of memory"};
  } catch (const std::exception& error) {
    return {Status::internal_error, concat("internal error: ", error.what())};
  } catch (...) {
    return {Status::internal_error, "internal error: an unknown exception"};
  }
}

}  // namespace clsift::core
