// An in-order queue of the library's own, which checks how each of its commands ends. It keeps
// memory for the arrays and the workspace of one piece, to be used again by the next.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/launching/launcher.hpp"

namespace clsift::core {

class Queue {
 public:
  static constexpr int kWorkspaceSlot = kMaxArrays;
  using SlotSizes = std::array<std::int64_t, kMaxArrays + 1>;

  explicit Queue(const Runtime& runtime);
  // Waits, since kernels may be working on the caller's memory.
  ~Queue();
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  [[nodiscard]] Chain chain(const Runtime& runtime, Chain::Mode mode = Chain::Mode::run);
  // These three only enqueue.
  void write(DeviceMem target, const void* source, std::int64_t bytes);
  void read(DeviceMem source, void* target, std::int64_t bytes);
  // Makes a driver that kept a copy of borrowed memory write it back.
  void write_back(DeviceMem borrowed, std::int64_t bytes);
  void flush();
  cl_int wait() noexcept;
  // Waits, and throws if any command has failed.
  void finish();

  // Gives each slot at least its size. What they had is kept only within `most_bytes` in all.
  void resize_slots(const SlotSizes& sizes, std::int64_t most_bytes);
  DeviceMem device_memory(const Runtime& runtime, int slot);
  // Host memory that the device reaches at the full speed of its bus.
  std::byte* host_memory(const Runtime& runtime, int slot);

 private:
  struct Slot {
    std::int64_t bytes = 0;
    DeviceBuffer device{};
    std::shared_ptr<void> host{};
  };

  // Where the next command puts its event.
  cl_event* next_event() { return &events_.emplace_back(); }
  void release_events() noexcept;

  std::shared_ptr<_cl_command_queue> queue_;
  bool finish_needs_marker_;
  std::vector<cl_event> events_;
  std::array<Slot, kMaxArrays + 1> slots_;
};

}  // namespace clsift::core
