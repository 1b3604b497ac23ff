#include "runtime/device/device.hpp"

#include <algorithm>

#include "runtime/arrays/dtypes.hpp"
#include "runtime/device/emulation.hpp"
#include "runtime/environment.hpp"
#include "runtime/errors.hpp"
#include "runtime/numbers.hpp"
#include "runtime/opencl/clhpp.hpp"

namespace clsift::core {
namespace {

clsift_device_kind kind_of(cl_device_type type) {
  if ((type & CL_DEVICE_TYPE_GPU) != 0) return CLSIFT_DEVICE_GPU;
  return (type & CL_DEVICE_TYPE_CPU) != 0 ? CLSIFT_DEVICE_CPU : CLSIFT_DEVICE_OTHER;
}

std::string problem_of(const cl::Device& source, const Quirks& quirks) {
  // The tests' smoke cases are small enough for such a driver.
  if (*quirks.unsoundness != 0 && environment("CLSIFT_TEST_UNSOUND_DEVICES").empty())
    return quirks.unsoundness;
  // Such as "OpenCL C 1.1 Mesa".
  const std::string language = source.getInfo<CL_DEVICE_OPENCL_C_VERSION>();
  if (language < "OpenCL C 1.2") return concat("it has only ", language, ", and clsift needs 1.2");
  if (source.getInfo<CL_DEVICE_AVAILABLE>() == 0) return "its driver says that it is not available";
  return source.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() != 0 ? "" : "its driver has no compiler";
}

void query(Device& device) {
  const cl::Device source(device.id, true);
  const cl::Platform platform(source.getInfo<CL_DEVICE_PLATFORM>());
  device.name = source.getInfo<CL_DEVICE_NAME>();
  device.name.erase(device.name.find_last_not_of(' ') + 1);
  device.platform = platform.getInfo<CL_PLATFORM_NAME>();
  device.platform_version = platform.getInfo<CL_PLATFORM_VERSION>();
  device.driver_version = source.getInfo<CL_DRIVER_VERSION>();
  device.kind = kind_of(source.getInfo<CL_DEVICE_TYPE>());
  device.vector_width = source.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>();
  device.quirks = quirks_of(device.platform, device.name);
  if (device.kind == CLSIFT_DEVICE_CPU)
    device.vector_width = std::max(device.vector_width, device.quirks.least_cpu_vector_width);
  device.vector_cpu = device.kind == CLSIFT_DEVICE_CPU && device.vector_width >= 4;
  device.has_own_memory = source.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == 0;
  device.shares_memory = device.vector_cpu && !device.has_own_memory;
  device.has_float64 =
      source.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_fp64") != std::string::npos;
  device.keeps_subnormals = (source.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_DENORM) != 0;
  device.compute_units = source.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
  device.clock_mhz = source.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>();
  device.max_group_size =
      static_cast<std::int64_t>(std::min(source.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                         source.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0)));
  device.local_memory = static_cast<std::int64_t>(source.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>());
  device.memory = static_cast<std::int64_t>(source.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>());
  device.max_allocation = static_cast<std::int64_t>(source.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
  device.problem = problem_of(source, device.quirks);
}

}  // namespace

std::int64_t Device::group_size(std::int64_t wanted) const {
  return floor_power_of_two(std::clamp<std::int64_t>(wanted, 1, max_group_size));
}

std::int64_t Device::group_size(std::int64_t wanted, std::int64_t item_bytes) const {
  return group_size(std::min(wanted, free_local_memory() / item_bytes));
}

std::int64_t Device::lanes_for(DType input) const {
  return vector_width >= 16 && working_type(input) == DType::float32 ? 16 : 8;
}

DType Device::sample_type(DType dtype) const { return has_compiler ? dtype : working_type(dtype); }

void Device::require_type(DType dtype, const std::string& what) const {
  if (dtype == DType::float64 && !has_float64) {
    throw Error(Status::unsupported,
                concat(what, " needs float64, which the device ", name,
                       " lacks; convert the data to float32, or choose another device"),
                "", Reason::needs_float64);
  }
}

const char* kind_name(clsift_device_kind kind) {
  if (kind == CLSIFT_DEVICE_CPU) return "cpu";
  return kind == CLSIFT_DEVICE_GPU ? "gpu" : "other";
}

Device describe_device(cl_device_id id) {
  Device device{.id = id, .name = "a device with no name"};
  try {
    query(device);
  } catch (const cl::Error& error) {
    device.problem = concat("its driver fails to describe it (OpenCL error ", error.err(), ")");
  }
  emulate(device, environment("CLSIFT_EMULATE"));
  return device;
}

}  // namespace clsift::core
