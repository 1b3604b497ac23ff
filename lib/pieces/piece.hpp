// The part of a call on host memory that is on the device at one time, and how its arrays get there
// and back.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "runtime/arrays/host_rows.hpp"
#include "runtime/launching/queue.hpp"

namespace clsift::core {

// The axes along which a job can be cut, numbered as in Rows::extent.
inline constexpr int kMaxAxes = 3;
template <class T>
using PerAxis = std::array<T, kMaxAxes>;
using Box = PerAxis<Segment>;
// Of an array. An axis with no slice is whole. Positions beyond one end come from the other.
using Slices = PerAxis<std::optional<Segment>>;

struct HostArray : HostRows {
  Role role;
  // Of the caller's whole array. Another thread may be writing to any memory between its elements,
  // so no buffer may cover that.
  bool is_contiguous = true;
  std::shared_ptr<void> owner{};         // For memory that is not the caller's.
  const clsift_layout* given = nullptr;  // The caller's whole array, with its axes in their order.
};

// With memory of its own, which holds zeros. `rows` must be contiguous, with no negative strides.
HostArray new_array(const Rows& rows, const Role& role);

using HostArrays = PerArray<std::optional<HostArray>>;

// In bytes of device memory.
struct MemoryUse {
  std::int64_t arrays = 0;
  std::int64_t copied = 0;  // Those of the arrays that are not worked on in place.
  std::int64_t total = 0;
  std::int64_t largest = 0;
};

class Piece {
 public:
  explicit Piece(const Runtime& runtime) : runtime_(runtime) {}
  ~Piece();
  Piece(const Piece&) = delete;
  Piece& operator=(const Piece&) = delete;

  // What the pipeline tells the operation.
  RowBlock block;
  Box box;  // Its own positions.
  bool starts_rows = true;
  bool ends_rows = true;
  PerAxis<std::int64_t> first_sample{};  // Where an array that is cut with a halo starts.
  Layouts layouts;                       // On the device.

  // What the operation sets. With no launcher, nothing goes to the device.
  std::shared_ptr<const Launcher> launcher;
  // Runs once the outputs are on the host, while the device's memory is still as the launch left
  // it. Pieces end in order.
  std::function<void(Piece&)> on_done;

  // `array` holds just this piece's rows.
  void add(int id, const HostArray& array, const Slices& slices = {});
  // Makes an output the very array of an input.
  void add_in_place(int id, int input);
  // An array that the host never sees, unless `on_done` fetches it.
  void add_on_device(int id, const Rows& rows) { layouts[id] = rows; }

  [[nodiscard]] MemoryUse memory_use() const;

  // Enqueues the way to the device, the launch and the way back. The queue's slots may hold up to
  // `most_bytes`, less what is worked on in place.
  void start(std::unique_ptr<Queue> queue, std::int64_t most_bytes);
  // Waits, and delivers the outputs. Gives the queue back.
  std::unique_ptr<Queue> finish();

  // For `on_done`.
  void enqueue_more(
      const std::function<void(Chain&, const Buffers&, DeviceMem workspace)>& enqueue);
  void fetch(int id, void* target, std::int64_t bytes);

 private:
  struct Passenger {
    std::optional<HostArray> host{};
    Slices wrapped{};             // Those that are still to be taken, by packing.
    DeviceBuffer borrowed{};      // Where the device works on host memory.
    std::byte* packed = nullptr;  // The copy in a slot's host memory, if there is one.
    int same_as = -1;

    [[nodiscard]] bool wraps() const { return wrapped != Slices{}; }
  };

  [[nodiscard]] Queue::SlotSizes sizes() const;
  void send(int id);
  void send_back(int id);
  void end_loans();

  const Runtime& runtime_;
  PerArray<Passenger> passengers_{};
  Buffers buffers_{};
  DeviceMem workspace_{};
  std::unique_ptr<Queue> queue_;
};

}  // namespace clsift::core
