// One device, with the memory and the instruments that its races share.
#pragma once

#include <clsift/buffer.hpp>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "kernel_compare/host_array.hpp"
#include "kernel_compare/kernel.hpp"
#include "kernel_compare/storage.hpp"

namespace clsift::compare {

// The slots of the scratch memory.
inline constexpr std::size_t kWorkspaceSlot = 0;
inline constexpr std::size_t kFirstOutputSlot = 1;

// What memory holds before the first of two launches, and before the second.
inline constexpr std::uint8_t kOtherPoison = 0x3c;
inline constexpr std::uint8_t kPoison = 0xa5;

class Bench {
 public:
  // As for --device and --threads.
  explicit Bench(const std::string& device, std::uint64_t threads = 0);
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;

  // While it is not allowed, a call that would compile throws Status::cancelled.
  void allow_compiling(bool allowed) { may_compile_ = allowed; }

  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] const DeviceInfo& device() const { return device_; }
  // It has no plans, so its launches are whole calls on host memory.
  [[nodiscard]] bool is_builtin() const { return device_.id == nullptr; }
  // 0 if it is not known.
  [[nodiscard]] std::uint64_t cache_bytes() const;
  [[nodiscard]] std::size_t most_group_size() const;
  // Bytes read plus bytes written, by a kernel or by the driver, whichever is faster.
  double copy_bytes_per_second();

  // The array on the device. It stays there while its host memory lives.
  Storage uploaded(const HostArray& array);
  // Memory of at least `bytes`. The same `slot` gives the same memory, while that is large enough.
  Storage scratch(std::size_t slot, std::size_t bytes);

  // The same in host memory.
  void* host_scratch(std::size_t slot, std::size_t bytes);

  // Overwrites the first `bytes` of scratch memory.
  void poison(const Storage& storage, std::size_t bytes, std::uint8_t value) const;
  // One hash for each kBlockBytes of the first `bytes` of poisoned scratch memory.
  [[nodiscard]] std::vector<std::uint64_t> fingerprint(const Storage& storage,
                                                       std::size_t bytes) const;
  // The bit patterns of some elements.
  [[nodiscard]] std::vector<std::uint64_t> gather(const Storage& storage, DType dtype,
                                                  const std::vector<std::int64_t>& offsets) const;

  // Enqueues `launch` so many times, waits, and gives the seconds of one. It uses the host's clock,
  // because a launch may be many kernels, and some drivers' timers read zero.
  double time(const std::function<void()>& launch, int launches = 1) const;
  // How many launches of `seconds` each hide the cost of starting and waiting.
  static int launches_for(double seconds);

  static constexpr std::size_t kBlockBytes = 4096;

 private:
  struct Upload {
    std::weak_ptr<const void> memory;
    Storage storage;
  };

  void finish() const;
  [[nodiscard]] Kernel kernel(const char* name) const { return {context_, program_.value(), name}; }

  bool may_compile_ = true;
  Context context_;
  DeviceInfo device_;
  std::optional<Program> program_;
  double copy_bytes_per_second_ = 0;
  std::vector<Upload> uploads_;
  std::map<std::size_t, Storage> scratch_;
  std::map<std::size_t, io::Memory> host_scratch_;
};

}  // namespace clsift::compare
