#include "runtime/cuda/engine.hpp"

#include <mutex>

#include "runtime/cuda/chain.hpp"
#include "runtime/device/discovery.hpp"
#include "runtime/launching/queue.hpp"
#include "runtime/opencl/clhpp.hpp"

namespace clsift::core::cuda {
namespace {

int device_at(int ordinal) {
  int device = 0;
  driver().device(&device, ordinal);
  return device;
}

Address address_at(const void* host) { return reinterpret_cast<std::uintptr_t>(host); }

class Queue final : public core::Queue {
 public:
  explicit Queue(Handle context) : context_(context) {
    constexpr unsigned kApartFromOthers = 1;
    const Current current(context_);
    driver().make_stream(&stream_, kApartFromOthers);
  }
  ~Queue() override {
    driver().finish_stream.unchecked(stream_);
    driver().destroy_stream.unchecked(stream_);
  }

  std::unique_ptr<core::Chain> chain(const Runtime& runtime, Chain::Mode mode) override {
    return std::make_unique<Chain>(runtime, context_, stream_, mode);
  }
  void write(DeviceMem target, const void* source, std::int64_t bytes) override {
    move(address_at(source), address_of(target), bytes);
  }
  void read(DeviceMem source, void* target, std::int64_t bytes) override {
    move(address_of(source), address_at(target), bytes);
  }
  void copy(DeviceMem source, DeviceMem target, std::int64_t bytes) override {
    move(address_of(source), address_of(target), bytes);
  }
  void wait() noexcept override { driver().finish_stream.unchecked(stream_); }
  void finish() override { driver().finish_stream(stream_); }

 private:
  void move(Address source, Address target, std::int64_t bytes) {
    const Current current(context_);
    driver().copy(target, source, bytes, stream_);
  }

  Handle context_;
  Handle stream_ = nullptr;
};

class Engine final : public core::Engine {
 public:
  // The context is never released, since modules stay loaded in it.
  explicit Engine(const Device& device) : opencl_device_(device.id) {
    driver().primary_context(&context_, device_at(device.cuda_ordinal.value_or(0)));
  }

  DeviceBuffer allocate(std::int64_t bytes, const void* contents) override {
    const Current current(context_);
    Address address = 0;
    driver().allocate(&address, bytes);
    DeviceBuffer buffer({reinterpret_cast<void*>(address), [context = context_](void* memory) {
                           release(context, address_at(memory));
                         }});
    if (contents != nullptr) {
      Queue queue(context_);
      queue.write(buffer.mem(), contents, bytes);
      queue.finish();
    }
    return buffer;
  }

  std::unique_ptr<core::Queue> make_queue() override { return std::make_unique<Queue>(context_); }

  [[nodiscard]] Region callers_region(const Role& role, const Rows& rows, DeviceMem mem,
                                      std::int64_t /*alignment*/) const override {
    return host_region(role, rows, reinterpret_cast<const void*>(address_of(mem)));
  }

  void launch_for_caller(const Runtime& runtime, const clsift_launch& launch,
                         const std::function<void(core::Chain&)>& enqueue) const override {
    Chain chain(runtime, context_, launch.queue);
    enqueue(chain);
  }

  // Only the compiler needs it, and it takes time and much of the GPU's memory.
  [[nodiscard]] cl_context opencl_context() const override {
    const std::lock_guard lock(mutex_);
    if (compilers_() == nullptr) compilers_ = cl::Context(cl::Device(opencl_device_, true));
    return compilers_();
  }

 private:
  // A launch on any of the caller's streams may still be using it.
  static void release(Handle context, Address address) noexcept {
    driver().push_context.unchecked(context);
    driver().finish_context.unchecked();
    driver().free.unchecked(address);
    driver().pop_context.unchecked(&context);
  }

  Handle context_ = nullptr;
  cl_device_id opencl_device_;
  mutable std::mutex mutex_;
  mutable cl::Context compilers_;
};

}  // namespace

std::optional<int> ordinal_in(std::string_view selector) {
  constexpr std::string_view kPrefix = "cuda:";
  if (!selector.starts_with(kPrefix)) return std::nullopt;
  int ordinal = 0;
  const char* end = selector.data() + selector.size();
  const auto [stop, error] = std::from_chars(selector.data() + kPrefix.size(), end, ordinal);
  return stop == end && error == std::errc{} ? std::optional(ordinal) : std::nullopt;
}

std::size_t opencl_number(int ordinal) {
  constexpr cl_device_info kDeviceUuid = 0x106A;  // Of cl_khr_device_uuid.
  Uuid wanted{};
  driver().uuid(&wanted, device_at(ordinal));
  const std::vector<Device> devices = list_devices();
  for (std::size_t number = 0; number < devices.size(); ++number) {
    Uuid own{};
    if (devices[number].id == nullptr) continue;
    clGetDeviceInfo(devices[number].id, kDeviceUuid, own.size(), own.data(), nullptr);
    if (own == wanted) return number;
  }
  fail(Status::no_device, "no OpenCL driver offers CUDA's GPU ", ordinal);
}

Device describe(int ordinal) {
  Device device = list_devices().at(opencl_number(ordinal));
  device.cuda_ordinal = ordinal;
  device.shares_memory = false;
  return device;
}

std::unique_ptr<core::Engine> make_engine(const Device& device) {
  return std::make_unique<Engine>(device);
}

}  // namespace clsift::core::cuda
