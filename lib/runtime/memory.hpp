// Device memory: places in it, buffers that the library owns, and the parts of a workspace.
#pragma once

#include <clsift/clsift.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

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

// Constants that the host computes for a kernel, which takes them as BUFFER(const type, name).
// They are made and uploaded at the first launch, so that a launcher stays cheap to construct.
class Table {
 public:
  // `make` returns a std::vector, and must capture by value.
  template <class Make>
  explicit Table(Make make)
      : upload_([make](const Runtime& runtime) {
          const auto values = make();
          return DeviceBuffer(runtime, static_cast<std::int64_t>(values.size() * sizeof values[0]),
                              values.data());
        }) {}

  [[nodiscard]] DeviceMem mem(const Runtime& runtime) const;

 private:
  std::function<DeviceBuffer(const Runtime&)> upload_;
  mutable std::mutex mutex_;
  mutable DeviceBuffer buffer_;
};

// Lays the parts of a workspace end to end. A workspace itself is aligned to kAlignment only.
class WorkspaceLayout {
 public:
  static constexpr std::int64_t kAlignment = 16;

  // Returns the new part's offset.
  std::int64_t add(std::int64_t bytes) {
    const std::int64_t offset = round_up(bytes_, kCacheLine);
    if (bytes > 0) bytes_ = offset + bytes;
    return offset;
  }

  [[nodiscard]] std::int64_t bytes() const { return bytes_; }

 private:
  static constexpr std::int64_t kCacheLine = 128;

  std::int64_t bytes_ = 0;
};

}  // namespace clsift::core
