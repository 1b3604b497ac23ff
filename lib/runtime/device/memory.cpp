#include "runtime/device/memory.hpp"

#include "runtime/errors.hpp"
#include "runtime/opencl.hpp"
#include "runtime/runtime.hpp"

namespace clsift::core {

DeviceBuffer::DeviceBuffer(const Runtime& runtime, std::int64_t bytes, const void* contents)
    : bytes_(bytes) {
  if (bytes == 0) return;
  const Device& device = runtime.device();
  if (bytes > device.max_allocation) {
    fail(Status::out_of_memory, "a buffer of ", bytes, " bytes is needed, but the device ",
         device.name, " allows at most ", device.max_allocation);
  }
  buffer_ = std::make_shared<cl::Buffer>(
      runtime.context(), CL_MEM_READ_WRITE | (contents != nullptr ? CL_MEM_COPY_HOST_PTR : 0),
      static_cast<std::size_t>(bytes), const_cast<void*>(contents));
}

DeviceMem DeviceBuffer::mem() const { return {buffer_ ? (*buffer_)() : nullptr}; }

}  // namespace clsift::core
