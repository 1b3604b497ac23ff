#include "runtime/opencl/queue.hpp"

#include <clsift/buffer.hpp>
#include <vector>

#include "runtime/opencl/chain.hpp"
#include "runtime/opencl/clhpp.hpp"

namespace clsift::core::opencl {
namespace {

class Queue final : public core::Queue {
 public:
  Queue(cl_context context, const Device& device)
      : finish_needs_marker_(device.quirks.finish_needs_marker) {
    cl_int code = CL_SUCCESS;
    cl_command_queue queue = clCreateCommandQueue(context, device.id, 0, &code);
    check_driver(code, "clCreateCommandQueue");
    queue_.reset(queue, clReleaseCommandQueue);
  }

  ~Queue() override {
    drain();
    release_events();
  }

  std::unique_ptr<core::Chain> chain(const Runtime& runtime, Chain::Mode mode) override {
    const auto keep = [](void* queue, cl_event event) {
      *static_cast<Queue*>(queue)->next_event() = event;
      return clRetainEvent(event);
    };
    const Chain::Events events{
        .are_needed = true, .on_command = keep, .command_data = this, .make_order = false};
    return std::make_unique<Chain>(runtime, queue_.get(), events, mode);
  }

  void write(DeviceMem target, const void* source, std::int64_t bytes) override {
    check_driver(clEnqueueWriteBuffer(queue_.get(), buffer_of(target), CL_FALSE, target.offset,
                                      bytes, source, 0, nullptr, next_event()),
                 "clEnqueueWriteBuffer");
  }

  void read(DeviceMem source, void* target, std::int64_t bytes) override {
    check_driver(clEnqueueReadBuffer(queue_.get(), buffer_of(source), CL_FALSE, source.offset,
                                     bytes, target, 0, nullptr, next_event()),
                 "clEnqueueReadBuffer");
  }

  void copy(DeviceMem source, DeviceMem target, std::int64_t bytes) override {
    check_driver(clEnqueueCopyBuffer(queue_.get(), buffer_of(source), buffer_of(target),
                                     source.offset, target.offset, bytes, 0, nullptr, next_event()),
                 "clEnqueueCopyBuffer");
  }

  void write_back(DeviceMem borrowed, std::int64_t bytes) override {
    cl_int code = CL_SUCCESS;
    void* mapped = clEnqueueMapBuffer(queue_.get(), buffer_of(borrowed), CL_FALSE, CL_MAP_READ, 0,
                                      bytes, 0, nullptr, next_event(), &code);
    check_driver(code, "clEnqueueMapBuffer");
    check_driver(clEnqueueUnmapMemObject(queue_.get(), buffer_of(borrowed), mapped, 0, nullptr,
                                         next_event()),
                 "clEnqueueUnmapMemObject");
  }

  void flush() override { check_driver(clFlush(queue_.get()), "clFlush"); }

  void wait() noexcept override { drain(); }

  void finish() override {
    check_driver(drain(), "clFinish");
    for (cl_event event : events_) detail::check_command(event);
    release_events();
  }

 private:
  std::shared_ptr<void> allocate_on_host(const Runtime& runtime, std::int64_t bytes) override {
    if (runtime.device().shares_memory) return core::Queue::allocate_on_host(runtime, bytes);
    const cl::CommandQueue queue(queue_.get(), true);
    const cl::Buffer pinned(cl::Context(runtime.context(), true), CL_MEM_ALLOC_HOST_PTR, bytes);
    cl::Event mapping;
    std::shared_ptr<void> memory(queue.enqueueMapBuffer(pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                                        0, bytes, nullptr, &mapping),
                                 [queue, pinned](void* mapped) {
                                   clEnqueueUnmapMemObject(queue(), pinned(), mapped, 0, nullptr,
                                                           nullptr);
                                   clFinish(queue());
                                 });
    detail::check_command(mapping());
    return memory;
  }

  cl_int drain() noexcept {
    if (finish_needs_marker_) clEnqueueMarkerWithWaitList(queue_.get(), 0, nullptr, nullptr);
    return clFinish(queue_.get());
  }

  // Where the next command puts its event.
  cl_event* next_event() { return &events_.emplace_back(); }

  void release_events() noexcept {
    for (cl_event event : events_) {
      if (event != nullptr) clReleaseEvent(event);
    }
    events_.clear();
  }

  std::shared_ptr<_cl_command_queue> queue_;
  bool finish_needs_marker_;
  std::vector<cl_event> events_;
};

}  // namespace

std::unique_ptr<core::Queue> make_queue(cl_context context, const Device& device) {
  return std::make_unique<Queue>(context, device);
}

}  // namespace clsift::core::opencl
