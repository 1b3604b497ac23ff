// Device memory: places in it, the buffers that the library makes, and the parts of a workspace.
#pragma once

#include <clsift/clsift.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/arrays/rows.hpp"
#include "runtime/numbers.hpp"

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

  [[nodiscard]] DeviceMem mem() const { return {buffer_.get()}; }

 private:
  friend class Loans;
  std::shared_ptr<_cl_mem> buffer_;
};

// The host memory that a context's kernels are working on in place.
class Loans {
 public:
  // A buffer that is these bytes. OpenCL leaves it undefined what happens to two such buffers that
  // overlap, so readers of the same bytes share one, and for any other overlap it is empty.
  DeviceBuffer borrow(const Runtime& runtime, std::byte* begin, std::byte* end, bool is_written);

 private:
  struct Loan {
    std::byte* begin;
    std::byte* end;
    bool is_written;
    std::weak_ptr<_cl_mem> buffer;
  };

  std::mutex mutex_;
  std::vector<Loan> loans_;
};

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
