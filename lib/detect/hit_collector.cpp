#include "detect/hit_collector.hpp"

#include <algorithm>
#include <utility>

#include "detect/job.hpp"

namespace clsift::core::detect {
namespace {

constexpr std::int64_t kValuesPerEntry = 32;
constexpr std::int64_t kMinBatch = 8;
constexpr std::int64_t kMaxBatch = std::int64_t{1} << 20;

}  // namespace

void HitCollector::serve(Piece& piece, std::int64_t values) {
  const std::int64_t batch =
      std::min<std::int64_t>({events_ ? values : list_.rows.count(), values,
                              std::clamp(values / kValuesPerEntry, kMinBatch, kMaxBatch)});
  piece.add_on_device(list_id_, Rows::dense(DType::int64, batch, 2));
  piece.add_on_device(total_id_, kOneTotal);
  piece.on_done = [this](Piece& done) { collect(done); };
}

std::vector<Hit> HitCollector::fetch(Piece& piece, std::int64_t listed, std::int64_t count) const {
  if (listed > 0) {
    piece.enqueue_more([&](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
      static_cast<const HitLauncher&>(*piece.launcher).list_hits(chain, buffers, workspace, listed);
    });
  }
  std::vector<Hit> hits(count);
  piece.fetch(list_id_, hits.data(), count * std::int64_t{sizeof(Hit)});
  for (Hit& hit : hits) hit = {hit[0] + piece.block.first_row, hit[1] + piece.box[0].begin};
  return hits;
}

void HitCollector::collect(Piece& piece) {
  std::int64_t found = 0;
  piece.fetch(total_id_, &found, sizeof found);
  end_open_row_ = std::max(end_open_row_, piece.block.end_row());
  const bool is_in_order =
      (piece.starts_rows && piece.ends_rows) || end_open_row_ == first_open_row_ + 1;
  if (events_) {
    collect_events(piece, found, is_in_order);
  } else {
    collect_hits(piece, found, is_in_order);
  }

  const bool closes_rows = piece.ends_rows && piece.block.end_row() == end_open_row_;
  if (closes_rows || std::ssize(waiting_) / 2 > room()) keep_first_waiting();
  if (!closes_rows) return;
  for (const Entry& entry : std::exchange(waiting_, {})) write(entry);
  first_open_row_ = end_open_row_;
}

void HitCollector::collect_hits(Piece& piece, std::int64_t found, bool is_in_order) {
  total_ += found;
  const std::int64_t batch = piece.layouts[list_id_]->count();
  const std::int64_t wanted = std::min(found, room());
  for (std::int64_t listed = 0; listed < wanted; listed += batch) {
    const std::vector<Hit> hits = fetch(piece, listed, std::min(batch, wanted - listed));
    if (is_in_order) {
      if (on_batch_) on_batch_(piece, written_, std::ssize(hits));
      for (const Hit& hit : hits) write(hit);
    } else {
      for (const auto& [row, position] : hits) waiting_.push_back({row, position});
    }
  }
}

void HitCollector::collect_events(Piece& piece, std::int64_t found, bool is_in_order) {
  std::vector<Entry> ended;
  const auto deliver_ended = [&] {
    total_ += std::ssize(ended);
    if (is_in_order) {
      for (std::size_t i = 0; i < ended.size() && room() > 0; ++i) write(ended[i]);
    } else {
      waiting_.insert(waiting_.end(), ended.begin(), ended.end());
    }
    ended.clear();
  };
  const auto ended_from = piece.ends_rows ? std::optional(piece.block.first_row) : std::nullopt;
  const std::int64_t batch = piece.layouts[list_id_]->count();
  for (std::int64_t listed = 0; listed < found; listed += batch) {
    const std::vector<Hit> hits = fetch(piece, listed, std::min(batch, found - listed));
    // Events that are only counted need no peak.
    const auto strengths = room() > 0 ? weigh_(piece, hits) : std::vector<Strength>(hits.size());
    events_->add(hits, strengths, ended_from, ended);
    deliver_ended();
  }
  if (ended_from) events_->end_rows(*ended_from, piece.block.end_row(), ended);
  deliver_ended();
}

void HitCollector::keep_first_waiting() {
  // Each row's entries came in the order of their positions.
  std::stable_sort(waiting_.begin(), waiting_.end(),
                   [](const Entry& a, const Entry& b) { return a[0] < b[0]; });
  waiting_.resize(std::min<std::int64_t>(std::ssize(waiting_), room()));
}

void HitCollector::write(std::span<const std::int64_t> entry) {
  auto* target = reinterpret_cast<std::int64_t*>(list_.data) + written_++ * list_.rows.strides[0];
  for (std::int64_t i = 0; i < list_.rows.length; ++i) target[i * list_.rows.step] = entry[i];
}

}  // namespace clsift::core::detect
