// A launch's arguments as a pointer to the value of each of the kernel's parameters, for the
// engines whose buffers are addresses.
#pragma once

#include "runtime/launching/chain.hpp"

namespace clsift::core {

class Parameters {
 public:
  // The `local` arguments lie one after the other, from this address on.
  Parameters(std::span<const LaunchArgument> arguments, std::uintptr_t local_memory) {
    static constexpr DeviceMem kAbsent;
    constexpr std::size_t kLocalAlignment = 16;
    std::size_t row_count = 0, local_count = 0;
    for (const LaunchArgument& argument : arguments) {
      using enum LaunchArgument::Kind;
      switch (argument.kind) {
        case value: add(argument.object, argument.size); break;
        case local:
          local_bytes_ = round_up(local_bytes_, kLocalAlignment);
          add(locals_.at(local_count++) = local_memory + local_bytes_);
          local_bytes_ += static_cast<std::int64_t>(argument.size);
          break;
        case rows:
          add(rows_.at(row_count++) = static_cast<const Rows*>(argument.object)->for_kernel());
          break;
        case mem: {
          const auto* mem = static_cast<const DeviceMem*>(argument.object);
          if (!*mem) mem = &kAbsent;
          add(mem->buffer);
          add(mem->offset);
        }
      }
    }
  }
  Parameters(const Parameters&) = delete;
  Parameters& operator=(const Parameters&) = delete;

  [[nodiscard]] const void* const* pointers() const { return pointers_.data(); }
  [[nodiscard]] std::span<const std::size_t> sizes() const { return {sizes_.data(), count_}; }
  [[nodiscard]] std::int64_t local_bytes() const { return local_bytes_; }

 private:
  static constexpr std::size_t kMost = 48;
  static constexpr std::size_t kMostOfAKind = 8;

  void add(const void* value, std::size_t size) {
    pointers_.at(count_) = value;
    sizes_[count_++] = size;
  }
  template <class Value>
  void add(const Value& value) {
    add(static_cast<const void*>(&value), sizeof(Value));
  }

  std::size_t count_ = 0;
  std::int64_t local_bytes_ = 0;
  std::array<const void*, kMost> pointers_;
  std::array<std::size_t, kMost> sizes_;
  std::array<shared::Rows, kMostOfAKind> rows_;
  std::array<std::uintptr_t, kMostOfAKind> locals_;
};

}  // namespace clsift::core
