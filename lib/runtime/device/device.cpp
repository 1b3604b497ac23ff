#include "runtime/device/device.hpp"

#include <algorithm>
#include <cctype>
#include <mutex>
#include <tuple>

#include "runtime/device/emulation.hpp"
#include "runtime/environment.hpp"
#include "runtime/errors.hpp"
#include "runtime/numbers.hpp"
#include "runtime/opencl.hpp"

namespace clsift::core {
namespace {

clsift_device_kind kind_of(cl_device_type type) {
  if ((type & CL_DEVICE_TYPE_GPU) != 0) return CLSIFT_DEVICE_GPU;
  return (type & CL_DEVICE_TYPE_CPU) != 0 ? CLSIFT_DEVICE_CPU : CLSIFT_DEVICE_OTHER;
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

// A GPU beats a CPU, a card with its own memory beats one without, then the most raw power wins.
auto merit(const Device& device) {
  const bool gpu = device.kind == CLSIFT_DEVICE_GPU;
  const bool discrete = cl::Device(device.id, true).getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == 0;
  return std::tuple(gpu, gpu && discrete, device.vector_cpu,
                    device.compute_units * device.clock_mhz);
}

bool is_selected(const Device& device, std::size_t index, const std::string& selector) {
  if (selector.empty()) return true;
  if (selector == "cpu" || selector == "gpu") return selector == kind_name(device.kind);
  if (selector == concat(index)) return true;
  // A short number is never part of a name: "1" must not pick an H100, while "4090" may.
  if (selector.size() <= 2 && selector.find_first_not_of("0123456789") == std::string::npos) {
    return false;
  }
  return lower_case(device.name + " " + device.platform).find(selector) != std::string::npos;
}

}  // namespace

std::int64_t Device::group_size(std::int64_t wanted) const {
  return floor_power_of_two(std::clamp<std::int64_t>(wanted, 1, max_group_size));
}

void Device::require_type(DType dtype, const std::string& what) const {
  if (dtype == DType::float64 && !has_float64) {
    fail(Status::unsupported, what, " needs float64, which the device ", name,
         " lacks; convert the data to float32, or choose another device");
  }
}

const char* kind_name(clsift_device_kind kind) {
  if (kind == CLSIFT_DEVICE_CPU) return "cpu";
  return kind == CLSIFT_DEVICE_GPU ? "gpu" : "other";
}

Device describe_device(cl_device_id id) {
  const cl::Device source(id, true);
  const cl::Platform platform(source.getInfo<CL_DEVICE_PLATFORM>());
  Device device;
  device.id = id;
  device.name = source.getInfo<CL_DEVICE_NAME>();
  device.name.erase(device.name.find_last_not_of(' ') + 1);
  device.platform = platform.getInfo<CL_PLATFORM_NAME>();
  device.platform_version = platform.getInfo<CL_PLATFORM_VERSION>();
  device.driver_version = source.getInfo<CL_DRIVER_VERSION>();
  device.kind = kind_of(source.getInfo<CL_DEVICE_TYPE>());
  device.vector_width = source.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>();
  device.vector_cpu = device.kind == CLSIFT_DEVICE_CPU && device.vector_width >= 4;
  device.shares_memory = device.vector_cpu && source.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() != 0;
  device.has_float64 =
      source.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_fp64") != std::string::npos;
  device.compute_units = source.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
  device.clock_mhz = source.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>();
  device.max_group_size =
      static_cast<std::int64_t>(std::min(source.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                         source.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0)));
  device.local_memory = static_cast<std::int64_t>(source.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>());
  device.memory = static_cast<std::int64_t>(source.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>());
  device.max_allocation = static_cast<std::int64_t>(source.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
  emulate(device, environment("CLSIFT_EMULATE"));
  return device;
}

std::vector<Device> list_devices() {
  // Drivers start up during their first query, and not all do that safely from two threads.
  static std::mutex first_query;
  const std::lock_guard lock(first_query);
  std::vector<cl::Platform> platforms;
  try {
    cl::Platform::get(&platforms);
  } catch (const cl::Error&) {
    platforms.clear();  // The loader reports "no driver" as an error.
  }
  std::vector<Device> devices;
  for (const cl::Platform& platform : platforms) {
    try {
      std::vector<cl::Device> found;
      platform.getDevices(CL_DEVICE_TYPE_ALL, &found);
      for (const cl::Device& device : found) devices.push_back(describe_device(device()));
    } catch (const cl::Error&) {
      continue;  // A driver without its hardware must not hide the others.
    }
  }
  if (devices.empty()) {
    fail(Status::no_device,
         "no OpenCL device was found. Install a driver: the package pocl-opencl-icd (Debian, "
         "Ubuntu) or pocl (elsewhere) runs on any CPU; for a GPU, install its maker's OpenCL "
         "driver");
  }
  return devices;
}

Device choose_device(const std::string& selector) {
  const std::string wanted = selector.empty() ? environment("CLSIFT_DEVICE") : selector;
  const std::vector<Device> devices = list_devices();
  const Device* best = nullptr;
  std::string present;
  for (std::size_t index = 0; index < devices.size(); ++index) {
    const Device& device = devices[index];
    present +=
        concat(index > 0 ? "; " : "", index, ": ", device.name, " (", kind_name(device.kind), ")");
    if (!is_selected(device, index, lower_case(wanted))) continue;
    if (best == nullptr || merit(device) > merit(*best)) best = &device;
  }
  if (best == nullptr) {
    reject(selector.empty() ? "CLSIFT_DEVICE" : "device", " is \"", wanted,
           "\", which matches no device. There are: ", present);
  }
  return *best;
}

}  // namespace clsift::core
