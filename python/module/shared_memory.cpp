// Shows memory that CUDA made for sharing to OpenCL, and to CuPy and PyTorch.
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include <array>
#include <clsift/buffer.hpp>

#include "loader/loader.hpp"
#include "module.hpp"

namespace clsift::python {
namespace {

// From cl_khr_device_uuid and cl_khr_external_memory, which older headers lack.
constexpr cl_device_info kDeviceUuid = 0x106A;
constexpr cl_mem_properties kOpaqueDescriptor = 0x2060;
constexpr cl_mem_properties kDeviceList = 0x2051;
constexpr cl_mem_properties kListEnd = 0;

struct ImportedBuffer {
  Context context;
  std::shared_ptr<std::remove_pointer_t<cl_mem>> handle;
};

// Null in a loader older than OpenCL 3.0.
auto buffer_maker() {
  return reinterpret_cast<decltype(&clCreateBufferWithProperties)>(
      loader::find("clCreateBufferWithProperties"));
}

std::optional<nb::bytes> device_uuid(const DeviceInfo& device) {
  std::array<char, 16> uuid{};
  if (clGetDeviceInfo(device.id, kDeviceUuid, uuid.size(), uuid.data(), nullptr) != CL_SUCCESS) {
    return std::nullopt;
  }
  return nb::bytes(uuid.data(), uuid.size());
}

bool can_import(const DeviceInfo& device) {
  std::size_t bytes = 0;
  clGetDeviceInfo(device.id, CL_DEVICE_EXTENSIONS, 0, nullptr, &bytes);
  std::string extensions(bytes, ' ');
  clGetDeviceInfo(device.id, CL_DEVICE_EXTENSIONS, bytes, extensions.data(), nullptr);
  return buffer_maker() != nullptr &&
         extensions.find("cl_khr_external_memory_opaque_fd") != std::string::npos;
}

ImportedBuffer import_buffer(const Context& context, int descriptor, std::size_t bytes) {
  const cl_mem_properties properties[] = {
      kOpaqueDescriptor, static_cast<cl_mem_properties>(descriptor),
      kDeviceList,       reinterpret_cast<cl_mem_properties>(context.device().id),
      kListEnd,          kListEnd};
  cl_int code = CL_SUCCESS;
  cl_mem buffer =
      buffer_maker()(context.opencl(), properties, CL_MEM_READ_WRITE, bytes, nullptr, &code);
  if (code != CL_SUCCESS) {
    throw Error(Status::driver_error, "the driver did not import CUDA's memory (OpenCL error " +
                                          std::to_string(code) + ")");
  }
  return {context, {buffer, clReleaseMemObject}};
}

auto cuda_bytes(Address address, std::size_t bytes, int device) {
  return nb::ndarray<nb::array_api, std::uint8_t>(pointer_at<void*>(address), {bytes}, {}, {},
                                                  nb::dtype<std::uint8_t>(),
                                                  nb::device::cuda::value, device);
}

}  // namespace

void bind_shared_memory(nb::module_& module) {
  nb::class_<ImportedBuffer>(module, "ImportedBuffer")
      .def_prop_ro("address", [](const ImportedBuffer& buffer) {
        return reinterpret_cast<Address>(buffer.handle.get());
      });
  module.def("device_uuid", device_uuid);
  module.def("can_import", can_import);
  module.def("import_buffer", import_buffer, WithoutGil());
  module.def("cuda_bytes", cuda_bytes, nb::rv_policy::reference);
}

}  // namespace clsift::python
