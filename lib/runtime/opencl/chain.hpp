// A chain on any OpenCL queue, in order or not.
#pragma once

#include "runtime/launching/chain.hpp"

namespace clsift::core::opencl {

inline cl_mem buffer_of(DeviceMem mem) { return static_cast<cl_mem>(mem.buffer); }

class Chain final : public core::Chain {
 public:
  struct Events {
    std::span<const cl_event> wait_list{};
    bool are_needed = false;  // For an out-of-order queue, for release_event or for `on_command`.
    clsift_command_fn on_command = nullptr;
    void* command_data = nullptr;
    bool make_order = true;  // Else the queue does, which costs less.
  };

  Chain(const Runtime& runtime, cl_command_queue queue, Events events, Mode mode = Mode::run);
  ~Chain() override;

  // The event that ends the chain so far. The caller releases it.
  cl_event release_event();

 private:
  void launch_with(const Kernel& kernel, std::int64_t groups,
                   std::span<const Argument> arguments) override;
  void fill_with(DeviceMem target, std::int64_t count, std::uint32_t value) override;
  void set_arguments(KernelState& state, std::span<const Argument> arguments);
  template <class Enqueue>
  void append(const char* call, Enqueue enqueue);

  const Runtime& runtime_;
  cl_command_queue queue_;
  Events events_;
  cl_event last_ = nullptr;
  DeviceBuffer zeros_;
};

}  // namespace clsift::core::opencl
