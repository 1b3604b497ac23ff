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
  const std::int64_t batch = std::min(
      {list_.rows.count(), values, std::clamp(values / kValuesPerEntry, kMinBatch, kMaxBatch)});
  piece.add_on_device(list_id_, Rows::dense(DType::int64, batch, 2));
  piece.add_on_device(total_id_, kOneTotal);
  piece.on_done = [this](Piece& done) { collect(done); };
}

void HitCollector::collect(Piece& piece) {
  std::int64_t found = 0;
  piece.fetch(total_id_, &found, sizeof found);
  total_ += found;
  end_open_row_ = std::max(end_open_row_, piece.block.end_row());
  const bool is_in_order =
      (piece.starts_rows && piece.ends_rows) || end_open_row_ == first_open_row_ + 1;
  const std::int64_t batch = piece.layouts[list_id_]->count();
  const std::int64_t wanted = std::min(found, room());
  std::vector<Hit> hits;
  for (std::int64_t listed = 0; listed < wanted; listed += batch) {
    if (listed > 0) {
      piece.enqueue_more([&](Chain& chain, const Buffers& buffers, DeviceMem workspace) {
        static_cast<const HitLauncher&>(*piece.launcher)
            .list_hits(chain, buffers, workspace, listed);
      });
    }
    hits.resize(std::min(batch, wanted - listed));
    piece.fetch(list_id_, hits.data(), std::ssize(hits) * std::int64_t{sizeof(Hit)});
    for (Hit& hit : hits) hit = {hit[0] + piece.block.first_row, hit[1] + piece.stretch.begin};
    if (is_in_order) {
      if (on_batch_) on_batch_(piece, written_, std::ssize(hits));
      write(hits);
    } else {
      waiting_.insert(waiting_.end(), hits.begin(), hits.end());
    }
  }
  const bool closes_rows = piece.ends_rows && piece.block.end_row() == end_open_row_;
  if (closes_rows || std::ssize(waiting_) / 2 > room()) keep_first_waiting();
  if (!closes_rows) return;
  write(std::exchange(waiting_, {}));
  first_open_row_ = end_open_row_;
}

void HitCollector::keep_first_waiting() {
  // Each row's hits came in the order of their positions.
  std::stable_sort(waiting_.begin(), waiting_.end(),
                   [](const Hit& a, const Hit& b) { return a[0] < b[0]; });
  waiting_.resize(std::min<std::int64_t>(std::ssize(waiting_), room()));
}

void HitCollector::write(const std::vector<Hit>& hits) {
  auto* entries = reinterpret_cast<std::int64_t*>(list_.data);
  for (const auto& [row, position] : hits) {
    std::int64_t* entry = entries + written_++ * list_.rows.strides[0];
    entry[0] = row;
    entry[list_.rows.step] = position;
  }
}

}  // namespace clsift::core::detect
