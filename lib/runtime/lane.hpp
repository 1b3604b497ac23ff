// A queue with buffers that it reuses: it carries one piece of a job at a time, to the device and
// back. Several lanes make copies overlap kernels.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "runtime/arrays/host_rows.hpp"
#include "runtime/device/memory.hpp"
#include "runtime/runtime.hpp"

namespace clsift::core {

struct DeviceRows {
  DeviceMem mem;
  Rows rows;
};

// The layout that a lane gives host rows: their own where the device can work on them in place,
// else packed.
Rows device_layout(const Device& device, const Rows& host);

class Lane {
 public:
  explicit Lane(const Runtime& runtime);
  // Waits for the queue, since kernels may be working on the caller's memory.
  ~Lane();
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;

  // In order.
  [[nodiscard]] cl_command_queue queue() const;

  // An array that kernels read.
  DeviceRows input(const HostRows& host);
  // An array of which kernels write every element. The host has it after finish().
  DeviceRows output(const HostRows& host);
  // An array that kernels read and write.
  DeviceRows update(const HostRows& host);
  DeviceMem scratch(std::int64_t bytes);
  // Waits for all that is enqueued, and copies to the host.
  void read(DeviceMem source, void* target, std::int64_t bytes);

  // Enqueues the way back for the outputs, and starts the queue.
  void submit();
  // Waits, delivers the outputs, and frees the buffers for the next piece.
  void finish();

  // The arrays and scratch of the present piece.
  [[nodiscard]] std::int64_t piece_bytes() const;
  // Releases buffers that are larger than this.
  void trim(std::int64_t max_bytes);

 private:
  struct State;

  DeviceRows attach(const HostRows& host, bool is_read, bool is_written);
  cl_int wait() const noexcept;

  const Runtime& runtime_;
  std::unique_ptr<State> state_;
};

}  // namespace clsift::core
