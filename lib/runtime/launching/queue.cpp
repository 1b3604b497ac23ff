#include "runtime/launching/queue.hpp"

#include <algorithm>
#include <clsift/buffer.hpp>
#include <utility>

#include "runtime/opencl.hpp"

namespace clsift::core {

Queue::Queue(const Runtime& runtime)
    : finish_needs_marker_(runtime.device().quirks.finish_needs_marker) {
  cl_int code = CL_SUCCESS;
  cl_command_queue queue = clCreateCommandQueue(runtime.context(), runtime.device().id, 0, &code);
  check_driver(code, "clCreateCommandQueue");
  queue_.reset(queue, clReleaseCommandQueue);
}

Queue::~Queue() {
  wait();
  release_events();
}

cl_int Queue::wait() noexcept {
  if (finish_needs_marker_) clEnqueueMarkerWithWaitList(queue_.get(), 0, nullptr, nullptr);
  return clFinish(queue_.get());
}

void Queue::release_events() noexcept {
  for (cl_event event : events_) {
    if (event != nullptr) clReleaseEvent(event);
  }
  events_.clear();
}

Chain Queue::chain(const Runtime& runtime, Chain::Mode mode) {
  const auto keep = [](void* queue, cl_event event) {
    *static_cast<Queue*>(queue)->next_event() = event;
    return clRetainEvent(event);
  };
  return {runtime,
          queue_.get(),
          {.are_needed = true, .on_command = keep, .command_data = this, .make_order = false},
          mode};
}

void Queue::write(DeviceMem target, const void* source, std::int64_t bytes) {
  check_driver(clEnqueueWriteBuffer(queue_.get(), target.buffer, CL_FALSE, target.offset, bytes,
                                    source, 0, nullptr, next_event()),
               "clEnqueueWriteBuffer");
}

void Queue::read(DeviceMem source, void* target, std::int64_t bytes) {
  check_driver(clEnqueueReadBuffer(queue_.get(), source.buffer, CL_FALSE, source.offset, bytes,
                                   target, 0, nullptr, next_event()),
               "clEnqueueReadBuffer");
}

void Queue::write_back(DeviceMem borrowed, std::int64_t bytes) {
  cl_int code = CL_SUCCESS;
  void* mapped = clEnqueueMapBuffer(queue_.get(), borrowed.buffer, CL_FALSE, CL_MAP_READ, 0, bytes,
                                    0, nullptr, next_event(), &code);
  check_driver(code, "clEnqueueMapBuffer");
  check_driver(
      clEnqueueUnmapMemObject(queue_.get(), borrowed.buffer, mapped, 0, nullptr, next_event()),
      "clEnqueueUnmapMemObject");
}

void Queue::flush() { check_driver(clFlush(queue_.get()), "clFlush"); }

void Queue::finish() {
  check_driver(wait(), "clFinish");
  for (cl_event event : events_) detail::check_command(event);
  release_events();
}

void Queue::resize_slots(const SlotSizes& sizes, std::int64_t most_bytes) {
  SlotSizes spare{};
  for (std::size_t slot = 0; slot < sizes.size(); ++slot) {
    if (slots_[slot].bytes < sizes[slot]) slots_[slot] = {sizes[slot]};
    spare[slot] = slots_[slot].bytes - sizes[slot];
    most_bytes -= slots_[slot].bytes;
  }
  while (most_bytes < 0 && std::ranges::max(spare) > 0) {
    const auto slot = std::ranges::max_element(spare) - spare.begin();
    slots_[slot] = {sizes[slot]};
    most_bytes += std::exchange(spare[slot], 0);
  }
}

DeviceMem Queue::device_memory(const Runtime& runtime, int slot) {
  Slot& own = slots_[slot];
  if (!own.device.mem()) own.device = DeviceBuffer(runtime, own.bytes);
  return own.device.mem();
}

std::byte* Queue::host_memory(const Runtime& runtime, int slot) {
  Slot& own = slots_[slot];
  if (!own.host && runtime.device().shares_memory) {
    own.host.reset(new std::byte[own.bytes], std::default_delete<std::byte[]>());
  } else if (!own.host) {
    const cl::CommandQueue queue(queue_.get(), true);
    const cl::Buffer pinned(cl::Context(runtime.context(), true), CL_MEM_ALLOC_HOST_PTR, own.bytes);
    cl::Event mapping;
    own.host.reset(queue.enqueueMapBuffer(pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, own.bytes,
                                          nullptr, &mapping),
                   [queue, pinned](void* mapped) {
                     clEnqueueUnmapMemObject(queue(), pinned(), mapped, 0, nullptr, nullptr);
                     clFinish(queue());
                   });
    detail::check_command(mapping());
  }
  return static_cast<std::byte*>(own.host.get());
}

}  // namespace clsift::core
