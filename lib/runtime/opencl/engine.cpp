#include "runtime/opencl/engine.hpp"

#include <mutex>
#include <vector>

#include "runtime/opencl/callers.hpp"
#include "runtime/opencl/clhpp.hpp"
#include "runtime/opencl/queue.hpp"

namespace clsift::core::opencl {
namespace {

class Engine final : public core::Engine {
 public:
  Engine(const Device& device, cl_command_queue queue) : device_(device) {
    if (queue != nullptr) {
      queue_ = cl::CommandQueue(queue, true);
      context_ = queue_.getInfo<CL_QUEUE_CONTEXT>();
    } else {
      const cl::Device own(device.id, true);
      context_ = cl::Context(own);
      queue_ = cl::CommandQueue(context_, own);
    }
  }

  DeviceBuffer allocate(std::int64_t bytes, const void* contents) override {
    cl_mem_flags flags = CL_MEM_READ_WRITE | (contents != nullptr ? CL_MEM_COPY_HOST_PTR : 0);
    // Without this, PoCL allocates at the first use, and aborts the process if it cannot.
    if (device_.kind == CLSIFT_DEVICE_CPU) flags |= CL_MEM_ALLOC_HOST_PTR;
    return DeviceBuffer(make_buffer(flags, bytes, contents));
  }

  // OpenCL leaves it undefined what happens to two such buffers that overlap, so readers of the
  // same bytes share one, and any other overlap gets none.
  DeviceBuffer borrow(std::byte* begin, std::byte* end, bool is_written) override {
    const std::lock_guard lock(mutex_);
    for (const Loan& other : loans_) {
      if (end <= other.begin || other.end <= begin) continue;
      const std::shared_ptr<void> lent = other.buffer.lock();
      if (!lent) continue;
      const bool is_same = begin == other.begin && end == other.end;
      return is_same && !is_written && !other.is_written ? DeviceBuffer(lent) : DeviceBuffer();
    }
    std::erase_if(loans_, [](const Loan& loan) { return loan.buffer.expired(); });
    const cl_mem_flags access = is_written ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY;
    const auto lent = make_buffer(CL_MEM_USE_HOST_PTR | access, end - begin, begin);
    loans_.push_back({begin, end, is_written, lent});
    return DeviceBuffer(lent);
  }

  std::unique_ptr<core::Queue> make_queue() override {
    return opencl::make_queue(context_(), device_);
  }

  [[nodiscard]] Region callers_region(const Role& role, const Rows& rows, DeviceMem mem,
                                      std::int64_t alignment) const override {
    return opencl::callers_region(context_(), role, rows, mem, alignment);
  }
  void launch_for_caller(const Runtime& runtime, const clsift_launch& launch,
                         const std::function<void(core::Chain&)>& enqueue) const override {
    opencl::launch_for_caller(runtime, launch, enqueue);
  }

  [[nodiscard]] cl_context opencl_context() const override { return context_(); }
  [[nodiscard]] cl_command_queue opencl_queue() const override { return queue_(); }

 private:
  struct Loan {
    std::byte* begin;
    std::byte* end;
    bool is_written;
    std::weak_ptr<void> buffer;
  };

  std::shared_ptr<void> make_buffer(cl_mem_flags flags, std::int64_t bytes, const void* host) {
    cl_int code = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(context_(), flags, bytes, const_cast<void*>(host), &code);
    check_driver(code, "clCreateBuffer");
    return {buffer, clReleaseMemObject};
  }

  Device device_;
  cl::Context context_;
  cl::CommandQueue queue_;
  std::mutex mutex_;
  std::vector<Loan> loans_;
};

}  // namespace

std::unique_ptr<core::Engine> make_engine(const Device& device, cl_command_queue queue) {
  return std::make_unique<Engine>(device, queue);
}

}  // namespace clsift::core::opencl
