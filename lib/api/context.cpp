#include "api/boundary.hpp"
#include "runtime/device/discovery.hpp"

using namespace clsift::core;

namespace {

void describe(const Device& device, clsift_device_info* target) {
  clsift_device_info info{};
  info.id = device.id;
  info.kind = device.kind;
  info.has_float64 = device.has_float64 ? 1 : 0;
  info.compute_units = device.compute_units;
  info.memory_bytes = device.memory;
  info.max_allocation_bytes = device.max_allocation;
  device.name.copy(info.name, CLSIFT_NAME_SIZE - 1);
  device.platform.copy(info.platform, CLSIFT_NAME_SIZE - 1);
  device.driver_version.copy(info.driver_version, CLSIFT_NAME_SIZE - 1);
  device.problem.copy(info.problem, CLSIFT_NAME_SIZE - 1);
  write_struct("info", info, target);
}

}  // namespace

clsift_status clsift_device_count(size_t* count) {
  return guarded([&] {
    required("count", count) = 0;
    *count = list_devices().size();
  });
}

clsift_status clsift_device_describe(size_t index, clsift_device_info* info) {
  return guarded([&] {
    const std::vector<Device> devices = list_devices();
    if (index >= devices.size()) {
      reject("index", " is ", index, "; the devices are numbered 0 to ", devices.size() - 1);
    }
    describe(devices[index], info);
  });
}

clsift_status clsift_context_create(const clsift_context_options* options,
                                    clsift_context** context) {
  return guarded([&] {
    required("context", context) = nullptr;
    const auto known =
        options != nullptr ? read_struct("options", options) : clsift_context_options{};
    *context = new clsift_context(known);
  });
}

void clsift_context_destroy(clsift_context* context) { delete context; }

clsift_status clsift_context_device(const clsift_context* context, clsift_device_info* info) {
  return guarded([&] { describe(devices_of(context).main().device(), info); });
}

clsift_status clsift_context_opencl(const clsift_context* context, cl_context* opencl,
                                    cl_command_queue* queue) {
  return guarded([&] {
    const Runtime& runtime = devices_of(context).for_opencl();
    if (opencl != nullptr) *opencl = runtime.context();
    if (queue != nullptr) *queue = runtime.default_queue();
  });
}

clsift_status clsift_context_warning(const clsift_context* context, size_t index,
                                     const char** warning) {
  return guarded([&] { required("warning", warning) = devices_of(context).warnings().at(index); });
}
