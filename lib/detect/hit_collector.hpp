// Brings the hits of a job's pieces into the caller's list on the host. It touches only the entries
// that get a hit. A piece's list on the device is short, whatever the caller's capacity, and is
// filled again as often as needed.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "runtime/pipeline.hpp"

namespace clsift::core {

// Its row and its position.
using Hit = std::array<std::int64_t, 2>;

class HitCollector {
 public:
  // A piece whose search has been enqueued.
  struct Piece {
    DeviceMem list;   // Dense, with room for `batch` hits.
    DeviceMem total;  // One int64.
    std::int64_t batch = 0;
    std::int64_t first_row = 0;
    std::int64_t first_position = 0;
    // It holds a stretch of several rows, so hits of later pieces may come before its own. They all
    // wait for put_in_order().
    bool is_unordered = false;
    // Enqueues a launch that lists the hits after the first `listed`.
    std::function<void(Chain&, std::int64_t listed)> relist{};
    // Optional, for ordered pieces: the device's list holds the caller's entries from `at` on.
    std::function<void(std::int64_t at, std::int64_t count)> on_batch{};
  };

  HitCollector(Runtime& runtime, const HostRows& list) : runtime_(runtime), list_(list) {}

  // The room that the device's list should have, for a piece of this many values.
  [[nodiscard]] std::int64_t batch_for(std::int64_t values) const;

  // In place of Pipeline::end_piece.
  void end_piece(Pipeline& pipeline, Lane& lane, double fraction_done, const Piece& piece);
  // Once the rows of unordered pieces are complete, and the pipeline is drained.
  void put_in_order();

  // The true number of hits in the pieces that are done.
  [[nodiscard]] std::int64_t total() const { return total_; }

 private:
  [[nodiscard]] std::int64_t room() const { return list_.rows.count() - written_; }
  void collect(Lane& lane, const Piece& piece);
  void keep_first_waiting();
  void write(const std::vector<Hit>& hits);

  Runtime& runtime_;
  HostRows list_;
  std::int64_t total_ = 0;
  std::int64_t written_ = 0;
  std::vector<Hit> waiting_;
};

}  // namespace clsift::core
