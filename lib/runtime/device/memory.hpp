// Device memory: places in it, buffers that the library owns, and the parts of a workspace.
#pragma once

#include <clsift/clsift.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/arrays/rows.hpp"
#include "runtime/numbers.hpp"

namespace cl {
class Buffer;
}

namespace clsift::core {

class Runtime;

// A place in a buffer, which it doesn't own. A kernel takes it as BUFFER(type, name).
struct DeviceMem {
  cl_mem buffer = nullptr;
  std::int64_t offset = 0;  // Bytes.

  DeviceMem operator+(std::int64_t bytes) const { return {buffer, offset + bytes}; }
  explicit operator bool() const { return buffer != nullptr; }
  bool operator==(const DeviceMem&) const = default;
};

// A buffer that the library owns. Copies share it.
class DeviceBuffer {
 public:
  DeviceBuffer() = default;
  // `contents`, if given, is copied.
  DeviceBuffer(const Runtime& runtime, std::int64_t bytes, const void* contents = nullptr);

  [[nodiscard]] DeviceMem mem() const;
  [[nodiscard]] std::int64_t bytes() const { return bytes_; }

 private:
  std::shared_ptr<cl::Buffer> buffer_;
  std::int64_t bytes_ = 0;
};

// The parts of a launch's scratch memory, end to end. It is itself aligned to kAlignment only.
class Workspace {
 public:
  static constexpr std::int64_t kAlignment = 16;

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
