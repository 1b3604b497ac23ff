#include "runtime/pipeline.hpp"

#include <algorithm>

namespace clsift::core {
namespace {

// One piece going up, one in the kernels and one coming down.
constexpr std::size_t kOverlappedPieces = 3;
// Small enough that copies overlap early, or in place that progress shows; large enough that a
// launch fills the device.
constexpr std::int64_t kCopiedPieceBytes = std::int64_t{32} << 20;
constexpr std::int64_t kInPlacePieceBytes = std::int64_t{256} << 20;
// Larger buffers are not kept for the next call.
constexpr std::int64_t kKeptBufferBytes = std::int64_t{64} << 20;

// The largest size in [least, most] that fits, or 0.
std::int64_t largest_fitting(std::int64_t least, std::int64_t most,
                             const std::function<bool(std::int64_t)>& fits) {
  if (fits(most)) return most;
  if (!fits(least)) return 0;
  while (most - least > 1) {
    const std::int64_t middle = least + (most - least) / 2;
    (fits(middle) ? least : most) = middle;
  }
  return least;
}

}  // namespace

Footprint& Footprint::add_array(std::int64_t bytes) {
  arrays += bytes;
  return add_scratch(bytes);
}

Footprint& Footprint::add_scratch(std::int64_t bytes) {
  total += bytes;
  largest = std::max(largest, bytes);
  return *this;
}

Pipeline::Pipeline(Runtime& runtime) : runtime_(runtime) {}

std::int64_t Pipeline::budget() const {
  // The driver, and other programs, need some of the device too.
  const std::int64_t available = runtime_.device().memory / 4 * 3;
  return runtime_.max_memory() > 0 ? std::min(runtime_.max_memory(), available) : available;
}

std::int64_t Pipeline::try_fit(const PieceSizes& sizes, const FootprintOf& footprint_of) {
  drain();
  idle_.clear();  // Their buffers were sized for other pieces.
  const Device& device = runtime_.device();
  const std::int64_t least = std::min(sizes.least, sizes.most);
  const std::int64_t efficient = std::clamp(sizes.efficient, least, sizes.most);
  const std::int64_t comfortable = device.shares_memory ? kInPlacePieceBytes : kCopiedPieceBytes;
  const auto fits = [&](std::int64_t size) {
    const Footprint footprint = footprint_of(size);
    const auto copies = static_cast<std::int64_t>(depth_);
    return footprint.total * copies + reserved_ <= budget() &&
           footprint.largest <= device.max_allocation &&
           (size <= efficient || footprint.arrays <= comfortable);
  };
  if (!device.shares_memory) {
    depth_ = kOverlappedPieces;
    if (const std::int64_t size = largest_fitting(efficient, sizes.most, fits)) return size;
  }
  depth_ = 1;
  return largest_fitting(least, sizes.most, fits);
}

std::int64_t Pipeline::fit(const PieceSizes& sizes, const FootprintOf& footprint_of,
                           const std::string& least_piece) {
  if (const std::int64_t size = try_fit(sizes, footprint_of); size > 0 || sizes.most == 0) {
    return size;
  }
  const Footprint least = footprint_of(std::min(sizes.least, sizes.most));
  const std::int64_t needed = least.total + reserved_;
  if (runtime_.max_memory() > 0 && needed > runtime_.max_memory()) {
    reject("max_memory is ", runtime_.max_memory(), " bytes, too little for the smallest piece of ",
           "this job: ", least_piece, " needs ", needed);
  }
  const Device& device = runtime_.device();
  fail(Status::out_of_memory, "the smallest piece of this job, ", least_piece, ", needs ", needed,
       " bytes, ", least.largest, " of them in one buffer; the device ", device.name, " offers ",
       budget(), ", and ", device.max_allocation, " in one buffer");
}

Lane& Pipeline::begin_piece() {
  while (in_flight_.size() >= depth_) retire_oldest();
  if (idle_.empty()) {
    idle_.push_back(runtime_.borrow_lane());
    if (runtime_.max_memory() > 0) idle_.back()->trim(0);
  }
  in_flight_.push_back({{}, 0, std::move(idle_.back())});
  idle_.pop_back();
  Lane& lane = *in_flight_.back().lane;
  chain_ = std::make_unique<Chain>(runtime_, lane.queue(), Chain::Ordering{});
  return lane;
}

void Pipeline::end_piece(double fraction_done, std::function<void()> on_done) {
  Piece& piece = in_flight_.back();
  piece.fraction_done = fraction_done;
  piece.on_done = std::move(on_done);
  piece.lane->submit();
  std::int64_t bytes = reserved_;
  for (const Piece& each : in_flight_) bytes += each.lane->piece_bytes();
  outcome_.device_bytes = std::max(outcome_.device_bytes, bytes);
  ++outcome_.pieces;
}

void Pipeline::retire_oldest() {
  Piece piece = std::move(in_flight_.front());
  in_flight_.pop_front();
  piece.lane->finish();
  idle_.push_back(std::move(piece.lane));
  if (piece.on_done) piece.on_done();
  runtime_.report_progress(CLSIFT_STAGE_RUNNING, piece.fraction_done);
}

void Pipeline::drain() {
  while (!in_flight_.empty()) retire_oldest();
}

Outcome Pipeline::finish(const char* variant) {
  drain();
  for (std::unique_ptr<Lane>& lane : idle_) {
    lane->trim(kKeptBufferBytes);
    runtime_.return_lane(std::move(lane));
  }
  idle_.clear();
  outcome_.variant = variant;
  return outcome_;
}

}  // namespace clsift::core
