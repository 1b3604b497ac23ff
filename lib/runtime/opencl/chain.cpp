// Calls OpenCL's C functions: the wrappers would retain, release and allocate at every launch.
#include "runtime/opencl/chain.hpp"

#include <algorithm>
#include <utility>

#include "runtime/programs/program_state.hpp"

namespace clsift::core::opencl {
namespace {

constexpr std::array<std::byte, 4096> kZeros{};

std::int64_t warm_up_groups(const Quirks& quirks, std::int64_t group_size, std::int64_t groups) {
  const std::int64_t large = ceil_div(quirks.recompiles_from_items, group_size);
  return large > 0 && groups >= large ? large : 1;
}

// Asked only once a launch has failed, since a driver may run more than it promises.
void check_group_fits(const cl::Kernel& kernel, const Device& device, std::int64_t group_size) {
  const auto most = static_cast<std::int64_t>(
      kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(cl::Device(device.id, true)));
  if (0 < most && most < std::min(group_size, device.max_group_size)) throw GroupTooLarge{most};
}

}  // namespace

Chain::Chain(const Runtime& runtime, cl_command_queue queue, Events events, Mode mode)
    : core::Chain(mode), runtime_(runtime), queue_(queue), events_(events) {}

Chain::~Chain() {
  if (last_ != nullptr) clReleaseEvent(last_);
}

template <class Enqueue>
void Chain::append(const char* call, Enqueue enqueue) {
  const bool follows = last_ != nullptr && events_.make_order;
  const auto waits = follows ? std::span<const cl_event>(&last_, 1) : events_.wait_list;
  cl_event event = nullptr;
  check_driver(enqueue(static_cast<cl_uint>(waits.size()), waits.empty() ? nullptr : waits.data(),
                       events_.are_needed ? &event : nullptr),
               call);
  events_.wait_list = {};
  if (last_ != nullptr) clReleaseEvent(last_);
  last_ = event;
  if (events_.on_command != nullptr && events_.on_command(events_.command_data, event) != 0) {
    fail(Status::cancelled, "the launch was cancelled by its callback on_command");
  }
}

void Chain::set_arguments(KernelState& state, std::span<const Argument> arguments) {
  const bool blank = is_rehearsal();
  cl_uint index = 0;
  const auto set = [&](std::size_t size, const void* value) {
    check_driver(clSetKernelArg(state.kernel(), index++, size, value), "clSetKernelArg");
  };
  // A kernel keeps its arguments, so only changes go to the driver. Buffers always do, since a new
  // one may have the address of an old one.
  const auto set_value = [&](std::size_t size, const void* value) {
    const std::string_view bytes(static_cast<const char*>(blank ? kZeros.data() : value), size);
    if (state.values.size() <= index) state.values.resize(index + 1);
    std::string& known = state.values[index];
    if (known == bytes) {
      ++index;
      return;
    }
    set(size, bytes.data());
    known = bytes;
  };
  const auto set_mem = [&](DeviceMem mem) {
    if (blank) mem = zeros_.mem();
    if (!mem) mem.offset = 0;
    set(sizeof(cl_mem), &mem.buffer);
    set_value(sizeof mem.offset, &mem.offset);
  };
  for (const Argument& argument : arguments) {
    switch (argument.kind) {
      case Argument::Kind::value: set_value(argument.size, argument.object); break;
      case Argument::Kind::local: set(argument.size, nullptr); break;
      case Argument::Kind::mem: set_mem(*static_cast<const DeviceMem*>(argument.object)); break;
      case Argument::Kind::rows: {
        const shared::Rows rows = static_cast<const Rows*>(argument.object)->for_kernel();
        set_value(sizeof rows, &rows);
      }
    }
  }
}

void Chain::launch_with(const Kernel& kernel, std::int64_t groups,
                        std::span<const Argument> arguments) {
  KernelState& state = *kernel.state;
  const std::lock_guard lock(state.mutex);
  if (state.kernel() == nullptr) {
    state.kernel = cl::Kernel(kernel.program->built(runtime_), state.name.c_str());
  }
  if (is_rehearsal() && !zeros_.mem()) {
    zeros_ = DeviceBuffer(runtime_, kZeros.size(), kZeros.data());
  }
  set_arguments(state, arguments);
  if (is_rehearsal()) {
    groups = warm_up_groups(runtime_.device().quirks, kernel.group_size, groups);
    if (state.warm_shapes.contains({kernel.group_size, groups})) return;
  }
  const auto local = static_cast<std::size_t>(kernel.group_size);
  const auto global = local * static_cast<std::size_t>(groups);
  append("clEnqueueNDRangeKernel", [&](auto... events) {
    const cl_int code =
        clEnqueueNDRangeKernel(queue_, state.kernel(), 1, nullptr, &global, &local, events...);
    if (code == CL_INVALID_WORK_GROUP_SIZE)
      check_group_fits(state.kernel, runtime_.device(), kernel.group_size);
    return code;
  });
  if (is_rehearsal()) state.warm_shapes.emplace(kernel.group_size, groups);
}

void Chain::fill_with(DeviceMem target, std::int64_t count, std::uint32_t value) {
  append("clEnqueueFillBuffer", [&](auto... events) {
    return clEnqueueFillBuffer(queue_, buffer_of(target), &value, sizeof value, target.offset,
                               count * sizeof value, events...);
  });
}

cl_event Chain::release_event() {
  if (last_ == nullptr) {
    append("clEnqueueMarkerWithWaitList",
           [&](auto... events) { return clEnqueueMarkerWithWaitList(queue_, events...); });
  }
  return std::exchange(last_, nullptr);
}

}  // namespace clsift::core::opencl
