#include "pieces/piece.hpp"

#include <algorithm>
#include <utility>

#include "runtime/arrays/overlap.hpp"

namespace clsift::core {
namespace {

// Pinning more than this takes longer than copying from pageable memory.
constexpr std::int64_t kMaxPinnedBytes = std::int64_t{128} << 20;

bool lies_within(Stretch positions, const HostArray& array) {
  return positions.begin >= 0 && positions.end <= array.rows.length && !array.wrapped_columns;
}

// Calls `visit` with the start in the source, the start in the target and the length of each part
// of `positions` that doesn't wrap round.
template <class Visit>
void for_each_turn(Stretch positions, std::int64_t period, const Visit& visit) {
  for (std::int64_t done = 0; done < positions.length();) {
    const std::int64_t from = (positions.begin + done + period) % period;
    const std::int64_t count = std::min(positions.length() - done, period - from);
    visit(from, done, count);
    done += count;
  }
}

void pack_rows(const HostRows& source, Stretch positions, const HostRows& target,
               Workers& workers) {
  for_each_turn(positions, source.rows.length, [&](auto from, auto to, auto count) {
    copy_elements(source.columns(from, count), target.columns(to, count), &workers);
  });
}

void pack(const HostArray& source, Stretch positions, const HostRows& target, Workers& workers) {
  if (!source.wrapped_columns) return pack_rows(source, positions, target, workers);
  const std::int64_t width = source.rows.shape.at(source.rows.batch_dims - 1);
  for_each_turn(*source.wrapped_columns, width, [&](auto from, auto to, auto count) {
    pack_rows(source.band(from, count), positions, target.band(to, count), workers);
  });
}

}  // namespace

void HostArray::take_columns(Stretch columns) {
  if (columns.begin < 0 || columns.end > rows.shape.at(rows.batch_dims - 1)) {
    wrapped_columns = columns;
  } else {
    static_cast<HostRows&>(*this) = band(columns.begin, columns.length());
  }
}

HostArray new_array(const Rows& rows, const Role& role) {
  const auto memory = std::make_shared<std::vector<std::byte>>(rows.bytes());
  return {{memory->data(), rows}, role, false, memory};
}

void Piece::add(int id, const HostArray& array, std::optional<Stretch> positions) {
  Passenger& passenger =
      passengers_[id] = {array, positions.value_or(Stretch{0, array.rows.length})};
  const std::int64_t length = passenger.positions.length();
  Rows taken = array.rows.with_length(length);
  if (array.wrapped_columns) taken.shape.at(taken.batch_dims - 1) = array.wrapped_columns->length();
  layouts[id] = taken.packed();
  if (!lies_within(passenger.positions, array)) return;
  HostRows& own = *passenger.host;
  own = array.columns(passenger.positions.begin, length);
  passenger.positions = {0, length};

  const Device& device = runtime_.device();
  const Span span = own.rows.span();
  if (!device.shares_memory || span.bytes() == 0 || span.bytes() > device.max_allocation) return;
  if (array.has_gaps && has_gaps(own.rows)) return;
  passenger.borrowed = runtime_.loans().borrow(runtime_, own.data + span.begin, own.data + span.end,
                                               array.role.is_written);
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

Footprint Piece::footprint() const {
  const Queue::SlotSizes bytes = sizes();
  Footprint footprint{.total = bytes[Queue::kWorkspaceSlot], .largest = std::ranges::max(bytes)};
  for (int id = 0; id < kMaxArrays; ++id) {
    footprint.total += bytes[id];
    if (passengers_[id].host) footprint.arrays += bytes[id];
    if (passengers_[id].host && !passengers_[id].borrowed.mem()) footprint.copied += bytes[id];
  }
  return footprint;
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
  Chain chain = queue_->chain(runtime_);
  launcher->enqueue(chain, buffers_, workspace_);
  for (int id = 0; id < kMaxArrays; ++id) {
    const auto& host = passengers_[id].host;
    if (buffers_[id] && host && host->role.is_written) send_back(id);
  }
  queue_->flush();
}

void Piece::send(int id) {
  auto& [host, positions, borrowed, packed, same_as] = passengers_[id];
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
                               rows == host->rows && lies_within(positions, *host);
    if (!goes_directly) packed = queue_->host_memory(runtime_, id);
    if (packed != nullptr && host->role.is_read)
      pack(*host, positions, {packed, rows}, runtime_.workers());
    if (shares_memory)
      borrowed = runtime_.loans().borrow(runtime_, packed, packed + rows.bytes(), true);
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
  Chain chain = queue_->chain(runtime_);
  enqueue(chain, buffers_, workspace_);
}

void Piece::fetch(int id, void* target, std::int64_t bytes) {
  queue_->read(buffers_[id], target, bytes);
  queue_->finish();
}

}  // namespace clsift::core
