// A chain on one of CUDA's streams.
#pragma once

#include "runtime/cuda/driver.hpp"
#include "runtime/launching/chain.hpp"

namespace clsift::core::cuda {

inline Address address_of(DeviceMem mem) {
  return reinterpret_cast<std::uintptr_t>(mem.buffer) + mem.offset;
}

class Chain final : public core::Chain {
 public:
  Chain(const Runtime& runtime, Handle context, Handle stream, Mode mode = Mode::run)
      : core::Chain(mode),
        runtime_(runtime),
        context_(context),
        current_(context),
        stream_(stream) {}

 private:
  void launch_with(const Kernel& kernel, std::int64_t groups,
                   std::span<const Argument> arguments) override;
  void fill_with(DeviceMem target, std::int64_t count, std::uint32_t value) override;

  const Runtime& runtime_;
  Handle context_;
  Current current_;
  Handle stream_;
};

}  // namespace clsift::core::cuda
