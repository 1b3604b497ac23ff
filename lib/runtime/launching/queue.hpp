// An in-order queue of the library's own, which checks how each of its commands ends. It keeps
// memory for the arrays and the workspace of one piece, to be used again by the next.
#pragma once

#include <cstdint>
#include <memory>

#include "runtime/launching/launcher.hpp"

namespace clsift::core {

class Queue {
 public:
  static constexpr int kWorkspaceSlot = kMaxArrays;
  using SlotSizes = std::array<std::int64_t, kMaxArrays + 1>;

  Queue() = default;
  // It waits, since kernels may be working on the caller's memory.
  virtual ~Queue() = default;
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  [[nodiscard]] virtual std::unique_ptr<Chain> chain(const Runtime& runtime, Chain::Mode mode) = 0;
  // These four need only enqueue.
  virtual void write(DeviceMem target, const void* source, std::int64_t bytes) = 0;
  virtual void read(DeviceMem source, void* target, std::int64_t bytes) = 0;
  virtual void copy(DeviceMem source, DeviceMem target, std::int64_t bytes) = 0;
  // Makes a driver that kept a copy of borrowed memory write it back.
  virtual void write_back(DeviceMem /*borrowed*/, std::int64_t /*bytes*/) {}
  // A queue that does each command at once needs none of these three.
  virtual void flush() {}
  virtual void wait() noexcept {}
  // Waits, and throws if any command has failed.
  virtual void finish() {}

  // Gives each slot at least its size. What they had is kept only within `most_bytes` in all.
  void resize_slots(const SlotSizes& sizes, std::int64_t most_bytes);
  DeviceMem device_memory(const Runtime& runtime, int slot);
  // Host memory that the device reaches at the full speed of its bus.
  std::byte* host_memory(const Runtime& runtime, int slot);

 protected:
  virtual std::shared_ptr<void> allocate_on_host(const Runtime& runtime, std::int64_t bytes);

 private:
  struct Slot {
    std::int64_t bytes = 0;
    DeviceBuffer device{};
    std::shared_ptr<void> host{};
  };

  std::array<Slot, kMaxArrays + 1> slots_;
};

}  // namespace clsift::core
