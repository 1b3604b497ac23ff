// Brings the hits or events of a job's pieces into the caller's list on the host. It touches only
// the entries that get a hit. A piece's list on the device is short, whatever the caller's
// capacity, and is filled again as often as needed.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "detect/events.hpp"
#include "pieces/piece.hpp"

namespace clsift::core::detect {

class HitLauncher : public Launcher {
 public:
  // On the workspace as a launch left it, lists the hits after the first `listed` anew.
  virtual void list_hits(Chain& chain, const Buffers& buffers, DeviceMem workspace,
                         std::int64_t listed) const = 0;
};

class HitCollector {
 public:
  // For pieces of whole rows: the device's list holds the caller's entries from `at` on.
  using OnBatch = std::function<void(Piece&, std::int64_t at, std::int64_t count)>;

  // The two numbers are those of the job's list and of its total.
  HitCollector(const HostRows& list, int list_id, int total_id, OnBatch on_batch = {})
      : list_(list), list_id_(list_id), total_id_(total_id), on_batch_(std::move(on_batch)) {}

  // For the hits that the piece's list holds just now.
  using Weigh = std::function<std::vector<Strength>(Piece&, std::span<const Hit>)>;

  // Makes the caller's list one of events.
  void join_events(std::int64_t merge_gap, Weigh weigh) {
    events_.emplace(merge_gap);
    weigh_ = std::move(weigh);
  }

  // Gives a piece that searches so many values its list and its total, to be collected when it is
  // done. Its launcher must be a HitLauncher.
  void serve(Piece& piece, std::int64_t values);

  // The true number of hits, or of events, in the pieces that are done.
  [[nodiscard]] std::int64_t total() const { return total_; }

 private:
  [[nodiscard]] std::int64_t room() const { return list_.rows.count() - written_; }
  void collect(Piece& piece);
  void collect_hits(Piece& piece, std::int64_t found, bool is_in_order);
  void collect_events(Piece& piece, std::int64_t found, bool is_in_order);
  // Those of the piece's hits from number `listed` on, with their places in the whole job.
  std::vector<Hit> fetch(Piece& piece, std::int64_t listed, std::int64_t count) const;
  void keep_first_waiting();
  void write(std::span<const std::int64_t> entry);

  HostRows list_;
  int list_id_;
  int total_id_;
  OnBatch on_batch_;
  std::optional<EventJoiner> events_;
  Weigh weigh_;
  std::int64_t total_ = 0;
  std::int64_t written_ = 0;
  // While several rows are searched side by side, their entries come out of order, and wait.
  std::int64_t first_open_row_ = 0;
  std::int64_t end_open_row_ = 0;
  std::vector<Entry> waiting_;
};

}  // namespace clsift::core::detect
