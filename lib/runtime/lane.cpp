#include "runtime/lane.hpp"

#include <algorithm>
#include <vector>

#include "runtime/opencl.hpp"

namespace clsift::core {
namespace {

// Pinning more than this takes longer than copying from pageable memory.
constexpr std::int64_t kMaxPinnedBytes = std::int64_t{128} << 20;

bool works_in_place(const Device& device, const Rows& host) {
  return device.shares_memory && host.span().bytes() <= device.max_allocation;
}

// Host memory that the device can copy to and from at the full speed of its bus.
class Pinned {
 public:
  Pinned(const cl::Context& context, const cl::CommandQueue& queue, std::int64_t bytes)
      : queue_(queue),
        buffer_(context, CL_MEM_ALLOC_HOST_PTR, bytes),
        data_(queue.enqueueMapBuffer(buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes)),
        bytes_(bytes) {}
  ~Pinned() {
    clEnqueueUnmapMemObject(queue_(), buffer_(), data_, 0, nullptr, nullptr);
    clFinish(queue_());
  }
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;

  [[nodiscard]] std::byte* data() const { return static_cast<std::byte*>(data_); }
  [[nodiscard]] std::int64_t bytes() const { return bytes_; }

 private:
  cl::CommandQueue queue_;
  cl::Buffer buffer_;
  void* data_;
  std::int64_t bytes_;
};

struct Slot {
  DeviceBuffer device;
  std::unique_ptr<Pinned> pinned;
};

// A buffer that is the caller's memory.
struct Wrapped {
  cl::Buffer buffer;
  std::byte* begin;
  std::byte* end;
  bool is_written;
};

// An output on its way back: from the device to `staged`, and from there to `host`.
struct Delivery {
  cl::Buffer buffer;
  HostRows staged;
  HostRows host;
};

}  // namespace

struct Lane::State {
  cl::CommandQueue queue;
  std::vector<Slot> slots;  // The nth request of each piece reuses the nth slot.
  std::size_t slots_used = 0;
  std::int64_t piece_bytes = 0;
  std::vector<Wrapped> wrapped;
  std::vector<Delivery> deliveries;

  Slot& next_slot(const Runtime& runtime, std::int64_t bytes) {
    if (slots_used == slots.size()) slots.emplace_back();
    Slot& slot = slots[slots_used++];
    if (slot.device.bytes() < bytes) {
      slot.device = {};  // Frees the old one first.
      slot.device = DeviceBuffer(runtime, bytes);
    }
    return slot;
  }

  // OpenCL leaves it undefined what happens to two wrapped buffers that overlap.
  [[nodiscard]] bool collides(const std::byte* begin, const std::byte* end, bool is_written) const {
    return std::any_of(wrapped.begin(), wrapped.end(), [&](const Wrapped& other) {
      return (is_written || other.is_written) && begin < other.end && other.begin < end;
    });
  }
};

Rows device_layout(const Device& device, const Rows& host) {
  return works_in_place(device, host) ? host : host.packed();
}

Lane::Lane(const Runtime& runtime) : runtime_(runtime), state_(std::make_unique<State>()) {
  state_->queue = cl::CommandQueue(runtime.context(), cl::Device(runtime.device().id, true));
}

Lane::~Lane() { wait(); }

cl_int Lane::wait() const noexcept {
  if (runtime_.quirks().finish_needs_marker) {
    clEnqueueMarkerWithWaitList(queue(), 0, nullptr, nullptr);
  }
  return clFinish(queue());
}

cl_command_queue Lane::queue() const { return state_->queue(); }

DeviceRows Lane::input(const HostRows& host) { return attach(host, true, false); }

DeviceRows Lane::output(const HostRows& host) { return attach(host, false, true); }

DeviceRows Lane::update(const HostRows& host) { return attach(host, true, true); }

DeviceRows Lane::attach(const HostRows& host, bool is_read, bool is_written) {
  State& state = *state_;
  const Rows rows = device_layout(runtime_.device(), host.rows);
  const Span span = rows.span();
  if (span.bytes() == 0) return {{}, rows};
  state.piece_bytes += rows.bytes();

  if (works_in_place(runtime_.device(), host.rows) &&
      !state.collides(host.data + span.begin, host.data + span.end, is_written)) {
    const cl::Buffer buffer(
        runtime_.context(),
        CL_MEM_USE_HOST_PTR | (is_written ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY), span.bytes(),
        host.data + span.begin);
    state.wrapped.push_back({buffer, host.data + span.begin, host.data + span.end, is_written});
    return {{buffer(), -span.begin}, rows};
  }

  Slot& slot = state.next_slot(runtime_, span.bytes());
  const cl::Buffer buffer(slot.device.mem().buffer, true);
  HostRows staged = host;
  if (rows != host.rows || rows.bytes() != span.bytes() || span.bytes() <= kMaxPinnedBytes) {
    if (!slot.pinned || slot.pinned->bytes() < span.bytes()) {
      slot.pinned.reset();
      slot.pinned = std::make_unique<Pinned>(runtime_.context(), state.queue, span.bytes());
    }
    staged = {slot.pinned->data() - span.begin, rows};
    if (is_read) copy_elements(host, staged, &runtime_.workers());
  }
  if (is_read) {
    state.queue.enqueueWriteBuffer(buffer, CL_FALSE, 0, span.bytes(), staged.data + span.begin);
  }
  if (is_written) state.deliveries.push_back({buffer, staged, host});
  return {slot.device.mem() + -span.begin, rows};
}

DeviceMem Lane::scratch(std::int64_t bytes) {
  state_->piece_bytes += bytes;
  return state_->next_slot(runtime_, bytes).device.mem();
}

void Lane::read(DeviceMem source, void* target, std::int64_t bytes) {
  if (bytes == 0) return;
  state_->queue.enqueueReadBuffer(cl::Buffer(source.buffer, true), CL_TRUE, source.offset, bytes,
                                  target);
}

void Lane::submit() {
  const cl::CommandQueue& queue = state_->queue;
  for (const Delivery& delivery : state_->deliveries) {
    const Span span = delivery.staged.rows.span();
    queue.enqueueReadBuffer(delivery.buffer, CL_FALSE, 0, span.bytes(),
                            delivery.staged.data + span.begin);
  }
  // Mapping is what makes a driver that kept a copy write it back.
  for (const Wrapped& array : state_->wrapped) {
    if (!array.is_written) continue;
    void* mapped =
        queue.enqueueMapBuffer(array.buffer, CL_FALSE, CL_MAP_READ, 0, array.end - array.begin);
    queue.enqueueUnmapMemObject(array.buffer, mapped);
  }
  queue.flush();
}

void Lane::finish() {
  State& state = *state_;
  if (const cl_int code = wait(); code != CL_SUCCESS) throw cl::Error(code, "clFinish");
  for (const Delivery& delivery : state.deliveries) {
    if (delivery.staged.data != delivery.host.data) {
      copy_elements(delivery.staged, delivery.host, &runtime_.workers());
    }
  }
  state.deliveries.clear();
  state.wrapped.clear();
  state.slots_used = 0;
  state.piece_bytes = 0;
}

std::int64_t Lane::piece_bytes() const { return state_->piece_bytes; }

void Lane::trim(std::int64_t max_bytes) {
  for (Slot& slot : state_->slots) {
    if (slot.device.bytes() > max_bytes) slot = {};
  }
}

}  // namespace clsift::core
