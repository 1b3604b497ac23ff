#include "runtime/device/memory.hpp"

#include <new>

#include "runtime/errors.hpp"
#include "runtime/launching/engine.hpp"
#include "runtime/runtime.hpp"

namespace clsift::core {

DeviceBuffer::DeviceBuffer(const Runtime& runtime, std::int64_t bytes, const void* contents) {
  if (bytes == 0) return;
  const Device& device = runtime.device();
  if (bytes > device.max_allocation) {
    fail(Status::out_of_memory, "a buffer of ", bytes, " bytes is needed, but the device ",
         device.name, " allows at most ", device.max_allocation);
  }
  *this = runtime.engine().allocate(bytes, contents);
}

std::shared_ptr<void> aligned_memory(std::int64_t bytes) {
  constexpr std::align_val_t kLargestVector{128};
  return {::operator new(bytes, kLargestVector),
          [](void* memory) { ::operator delete(memory, kLargestVector); }};
}

}  // namespace clsift::core
