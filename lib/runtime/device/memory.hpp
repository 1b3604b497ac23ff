// Device memory: places in it, the buffers that the library makes, and the parts of a workspace.
#pragma once

#include <clsift/clsift.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/arrays/rows.hpp"
#include "runtime/numbers.hpp"

namespace clsift::core {

class Runtime;

// A place in a buffer, which it doesn't own. A kernel takes it as BUFFER(type, name).
struct DeviceMem {
  void* buffer = nullptr;   // A cl_mem, or on the built-in device an address.
  std::int64_t offset = 0;  // Bytes.

  DeviceMem operator+(std::int64_t bytes) const { return {buffer, offset + bytes}; }
  explicit operator bool() const { return buffer != nullptr; }
  bool operator==(const DeviceMem&) const = default;
};

// A buffer that the library owns. Copies share it.
class DeviceBuffer {
 public:
  DeviceBuffer() = default;
  explicit DeviceBuffer(std::shared_ptr<void> buffer) : buffer_(std::move(buffer)) {}
  // `contents`, if given, is copied.
  DeviceBuffer(const Runtime& runtime, std::int64_t bytes, const void* contents = nullptr);

  [[nodiscard]] DeviceMem mem() const { return {buffer_.get()}; }

 private:
  std::shared_ptr<void> buffer_;
};

// On the host, uninitialised, and aligned as a driver's buffer is.
std::shared_ptr<void> aligned_memory(std::int64_t bytes);

// The parts of a launch's scratch memory, end to end. It is itself aligned to kAlignment only.
class Workspace {
 public:
  static constexpr std::int64_t kAlignment = 16;

  Workspace() = default;
  explicit Workspace(std::int64_t first_part_bytes) { add(first_part_bytes); }

  // Returns the new part's offset.
  std::int64_t add(std::int64_t part_bytes) {
    const std::int64_t offset = parts_.empty() ? 0 : round_up(bytes() + kSpareBytes, kCacheLine);
    if (part_bytes > 0) parts_.push_back({offset, offset + part_bytes});
    return offset;
  }
  [[nodiscard]] std::int64_t bytes() const { return parts_.empty() ? 0 : parts_.back().end; }
  [[nodiscard]] const std::vector<Span>& parts() const { return parts_; }

 private:
  static constexpr std::int64_t kCacheLine = 128;
  static constexpr std::int64_t kSpareBytes = 16;  // Between two parts, for the tests' canaries.
  std::vector<Span> parts_;
};

}  // namespace clsift::core
