#include "runtime/launching/queue.hpp"

#include <algorithm>
#include <utility>

namespace clsift::core {

void Queue::resize_slots(const SlotSizes& sizes, std::int64_t most_bytes) {
  SlotSizes spare{};
  for (std::size_t slot = 0; slot < sizes.size(); ++slot) {
    if (slots_[slot].bytes < sizes[slot]) slots_[slot] = {sizes[slot]};
    spare[slot] = slots_[slot].bytes - sizes[slot];
    most_bytes -= slots_[slot].bytes;
  }
  while (most_bytes < 0 && std::ranges::max(spare) > 0) {
    const auto slot = std::ranges::max_element(spare) - spare.begin();
    slots_[slot] = {sizes[slot]};
    most_bytes += std::exchange(spare[slot], 0);
  }
}

DeviceMem Queue::device_memory(const Runtime& runtime, int slot) {
  Slot& own = slots_[slot];
  if (!own.device.mem()) own.device = DeviceBuffer(runtime, own.bytes);
  return own.device.mem();
}

std::byte* Queue::host_memory(const Runtime& runtime, int slot) {
  Slot& own = slots_[slot];
  if (!own.host) own.host = allocate_on_host(runtime, own.bytes);
  return static_cast<std::byte*>(own.host.get());
}

std::shared_ptr<void> Queue::allocate_on_host(const Runtime& /*runtime*/, std::int64_t bytes) {
  return aligned_memory(bytes);
}

}  // namespace clsift::core
