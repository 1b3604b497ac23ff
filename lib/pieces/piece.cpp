#include "pieces/piece.hpp"

#include <algorithm>
#include <utility>

#include "runtime/arrays/overlap.hpp"
#include "runtime/launching/engine.hpp"

namespace clsift::core {
namespace {

// Pinning more than this takes longer than copying from pageable memory.
constexpr std::int64_t kMaxPinnedBytes = std::int64_t{128} << 20;

// Copies the slices of this axis and of those after it, in parts that don't wrap round.
void pack(const HostRows& source, const Slices& slices, const HostRows& target, Workers& workers,
          int axis = 0) {
  if (axis == kMaxAxes) return copy_elements(source, target, &workers);
  if (!slices[axis]) return pack(source, slices, target, workers, axis + 1);
  const std::int64_t period = source.rows.extent(axis), length = slices[axis]->length();
  for (std::int64_t done = 0; done < length;) {
    const std::int64_t from = (slices[axis]->begin + done + period) % period;
    const std::int64_t count = std::min(length - done, period - from);
    pack(source.slice(axis, {from, from + count}), slices, target.slice(axis, {done, done + count}),
         workers, axis + 1);
    done += count;
  }
}

}  // namespace

HostArray new_array(const Rows& rows, const Role& role) {
  const auto memory = std::make_shared<std::vector<std::byte>>(rows.bytes());
  return {{memory->data(), rows}, role, true, memory};
}

void Piece::add(int id, const HostArray& array, const Slices& slices) {
  Passenger& passenger = passengers_[id] = {array};
  HostRows& own = *passenger.host;
  Rows taken = own.rows;
  for (int axis = 0; axis < kMaxAxes; ++axis) {
    if (!slices[axis]) continue;
    taken.extent(axis) = slices[axis]->length();
    if (slices[axis]->begin >= 0 && slices[axis]->end <= own.rows.extent(axis)) {
      own = own.slice(axis, *slices[axis]);
    } else {
      passenger.wrapped[axis] = slices[axis];
    }
  }
  const Device& device = runtime_.device();
  if (array.role.holds_samples) taken.dtype = device.sample_type(taken.dtype);
  layouts[id] = taken.packed();
  if (passenger.wraps() || taken.dtype != own.rows.dtype) return;

  const Span span = own.rows.span();
  if (!device.shares_memory || span.bytes() == 0 || span.bytes() > device.max_allocation) return;
  if (!array.is_contiguous && !is_contiguous(own.rows)) return;
  passenger.borrowed =
      runtime_.engine().borrow(own.data + span.begin, own.data + span.end, array.role.is_written);
  if (passenger.borrowed.mem()) layouts[id] = own.rows;
}

void Piece::add_in_place(int id, int input) {
  passengers_[id].same_as = input;
  layouts[id] = layouts[input];
}

Queue::SlotSizes Piece::sizes() const {
  Queue::SlotSizes sizes{};
  for (int id = 0; id < kMaxArrays; ++id) {
    if (layouts[id] && passengers_[id].same_as < 0) sizes[id] = layouts[id]->bytes();
  }
  if (launcher) sizes[Queue::kWorkspaceSlot] = launcher->workspace().bytes();
  return sizes;
}

MemoryUse Piece::memory_use() const {
  const Queue::SlotSizes bytes = sizes();
  MemoryUse use{.total = bytes[Queue::kWorkspaceSlot], .largest = std::ranges::max(bytes)};
  for (int id = 0; id < kMaxArrays; ++id) {
    use.total += bytes[id];
    if (passengers_[id].host) use.arrays += bytes[id];
    if (passengers_[id].host && !passengers_[id].borrowed.mem()) use.copied += bytes[id];
  }
  return use;
}

void Piece::start(std::unique_ptr<Queue> queue, std::int64_t most_bytes) {
  queue_ = std::move(queue);
  if (!launcher) return;
  Queue::SlotSizes slots = sizes();
  for (int id = 0; id < kMaxArrays; ++id) {
    if (passengers_[id].borrowed.mem()) most_bytes -= std::exchange(slots[id], 0);
  }
  queue_->resize_slots(slots, most_bytes);
  for (int id = 0; id < kMaxArrays; ++id) {
    if (layouts[id] && layouts[id]->size() > 0) send(id);
  }
  workspace_ = queue_->device_memory(runtime_, Queue::kWorkspaceSlot);
  launcher->enqueue(*queue_->chain(runtime_, Chain::Mode::run), buffers_, workspace_);
  for (int id = 0; id < kMaxArrays; ++id) {
    const auto& host = passengers_[id].host;
    if (buffers_[id] && host && host->role.is_written) send_back(id);
  }
  queue_->flush();
}

void Piece::send(int id) {
  auto& [host, wrapped, borrowed, packed, same_as] = passengers_[id];
  const Rows& rows = *layouts[id];
  if (same_as >= 0) {
    buffers_[id] = buffers_[same_as];
  } else if (borrowed.mem()) {
    buffers_[id] = borrowed.mem() + -rows.span().begin;
  } else if (!host) {
    buffers_[id] = queue_->device_memory(runtime_, id);
  } else {
    const bool shares_memory = runtime_.device().shares_memory;
    const bool goes_directly = !shares_memory && rows.bytes() > kMaxPinnedBytes &&
                               rows == host->rows && !passengers_[id].wraps();
    if (!goes_directly) packed = queue_->host_memory(runtime_, id);
    if (packed != nullptr && host->role.is_read)
      pack(*host, wrapped, {packed, rows}, runtime_.workers());
    if (shares_memory) borrowed = runtime_.engine().borrow(packed, packed + rows.bytes(), true);
    buffers_[id] = shares_memory ? borrowed.mem() : queue_->device_memory(runtime_, id);
    if (!shares_memory && host->role.is_read) {
      queue_->write(buffers_[id], goes_directly ? host->data : packed, rows.bytes());
    }
  }
}

void Piece::send_back(int id) {
  const Passenger& passenger = passengers_[id];
  const std::int64_t bytes = layouts[id]->span().bytes();
  if (passenger.borrowed.mem()) return queue_->write_back(passenger.borrowed.mem(), bytes);
  queue_->read(buffers_[id], passenger.packed != nullptr ? passenger.packed : passenger.host->data,
               bytes);
}

std::unique_ptr<Queue> Piece::finish() {
  queue_->finish();
  for (int id = 0; id < kMaxArrays; ++id) {
    const Passenger& passenger = passengers_[id];
    if (passenger.packed == nullptr || !passenger.host->role.is_written) continue;
    copy_elements({passenger.packed, *layouts[id]}, *passenger.host, &runtime_.workers());
  }
  if (on_done) on_done(*this);
  end_loans();
  return std::move(queue_);
}

Piece::~Piece() {
  if (queue_) queue_->wait();
  end_loans();
}

// Before their memory is freed, or another piece can have the slots that they have borrowed.
void Piece::end_loans() {
  for (Passenger& passenger : passengers_) passenger.borrowed = {};
}

void Piece::enqueue_more(const std::function<void(Chain&, const Buffers&, DeviceMem)>& enqueue) {
  enqueue(*queue_->chain(runtime_, Chain::Mode::run), buffers_, workspace_);
}

void Piece::fetch(int id, void* target, std::int64_t bytes) {
  queue_->read(buffers_[id], target, bytes);
  queue_->finish();
}

}  // namespace clsift::core
