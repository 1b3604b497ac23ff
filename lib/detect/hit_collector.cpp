#include "detect/hit_collector.hpp"

#include <algorithm>

namespace clsift::core {
namespace {

constexpr std::int64_t kValuesPerEntry = 32;
constexpr std::int64_t kMinBatch = 8;
constexpr std::int64_t kMaxBatch = std::int64_t{1} << 20;

}  // namespace

std::int64_t HitCollector::batch_for(std::int64_t values) const {
  return std::min(
      {list_.rows.count(), values, std::clamp(values / kValuesPerEntry, kMinBatch, kMaxBatch)});
}

void HitCollector::end_piece(Pipeline& pipeline, Lane& lane, double fraction_done,
                             const Piece& piece) {
  // Listing again reads the input. A lane's own buffers last until its next piece, but arrays that
  // it works on in place only until this one ends.
  if (runtime_.device().shares_memory) {
    collect(lane, piece);
    pipeline.end_piece(fraction_done, [piece] {});
  } else {
    pipeline.end_piece(fraction_done, [this, &lane, piece] { collect(lane, piece); });
  }
}

void HitCollector::collect(Lane& lane, const Piece& piece) {
  std::int64_t found = 0;
  lane.read(piece.total, &found, sizeof found);
  total_ += found;
  const std::int64_t wanted = std::min(found, room());
  std::vector<Hit> hits;
  for (std::int64_t listed = 0; listed < wanted; listed += piece.batch) {
    if (listed > 0) {
      Chain chain(runtime_, lane.queue(), {});
      piece.relist(chain, listed);
    }
    hits.resize(std::min(piece.batch, wanted - listed));
    lane.read(piece.list, hits.data(), std::ssize(hits) * std::int64_t{sizeof(Hit)});
    for (Hit& hit : hits) hit = {hit[0] + piece.first_row, hit[1] + piece.first_position};
    if (piece.is_unordered) {
      waiting_.insert(waiting_.end(), hits.begin(), hits.end());
    } else {
      if (piece.on_batch) piece.on_batch(written_, std::ssize(hits));
      write(hits);
    }
  }
  if (std::ssize(waiting_) / 2 > room()) keep_first_waiting();
}

void HitCollector::keep_first_waiting() {
  // Each row's hits came in the order of their positions.
  std::stable_sort(waiting_.begin(), waiting_.end(),
                   [](const Hit& a, const Hit& b) { return a[0] < b[0]; });
  waiting_.resize(std::min(std::ssize(waiting_), room()));
}

void HitCollector::put_in_order() {
  keep_first_waiting();
  write(waiting_);
  waiting_.clear();
}

void HitCollector::write(const std::vector<Hit>& hits) {
  auto* entries = reinterpret_cast<std::int64_t*>(list_.data);
  for (const auto& [row, position] : hits) {
    std::int64_t* entry = entries + written_++ * list_.rows.strides[0];
    entry[0] = row;
    entry[list_.rows.step] = position;
  }
}

}  // namespace clsift::core
