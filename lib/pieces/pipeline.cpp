#include "pieces/pipeline.hpp"

#include <algorithm>
#include <cmath>

namespace clsift::core {
namespace {

// One piece going up, one in the kernels and one coming down.
constexpr std::int64_t kOverlappedPieces = 3;
// What a queue may keep for the next call.
constexpr std::int64_t kKeptQueueBytes = std::int64_t{256} << 20;
// A call can be cancelled only between pieces. The slowest kernels of a CPU take about a quarter of
// a second over so many bytes of arrays on one core, which leaves room for a busy machine.
constexpr double kPieceBytesForACore = 16 << 20;
// A piece that is too large loses at least one part in so many.
constexpr std::int64_t kLeastShrinking = 32;

// Some rows, from one position to their end.
struct Remainder {
  std::int64_t first_row;
  std::int64_t end_row;
  std::int64_t begin;
};

double ratio(std::int64_t part, std::int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(whole, 1));
}

std::int64_t comfortable_bytes(const Device& device, const Cutting& cutting) {
  if (!device.shares_memory) return kInPlacePieceBytes;
  const double bytes =
      kPieceBytesForACore * static_cast<double>(device.compute_units) / cutting.effort;
  return static_cast<std::int64_t>(std::min(bytes, static_cast<double>(kInPlacePieceBytes)));
}

// Comfort cuts pieces to multiples of this size. Whole rows may keep only one core of a CPU busy
// each.
std::int64_t comfortable_step(const Device& device, const Cutting& cutting) {
  return device.shares_memory && cutting.axes[0].positions == 1 ? device.compute_units : 1;
}

}  // namespace

std::int64_t Pipeline::budget() const {
  // The driver, and other programs, need some of the device too.
  const std::int64_t available = runtime_.device().memory / 4 * 3;
  return runtime_.max_memory() > 0 ? std::min(runtime_.max_memory(), available) : available;
}

double Pipeline::excess(const MemoryUse& use, bool may_shrink_for_comfort) const {
  const double hard =
      std::max(ratio(use.total, allowance()), ratio(use.largest, runtime_.device().max_allocation));
  if (!may_shrink_for_comfort) return hard;
  return std::max(
      {hard, ratio(use.copied, kCopiedPieceBytes), ratio(use.arrays, comfortable_bytes_)});
}

void Pipeline::refuse(const MemoryUse& least, const char* least_piece) const {
  const std::int64_t needed = least.total + reserved_;
  if (runtime_.max_memory() > 0 && needed > runtime_.max_memory()) {
    fail_for(outcome_.pieces == 0 ? Status::invalid_argument : Status::out_of_memory, "max_memory",
             " is ", runtime_.max_memory(),
             " bytes, too little for the smallest piece of this job: ", least_piece, " needs ",
             needed);
  }
  const Device& device = runtime_.device();
  fail(Status::out_of_memory, "the smallest piece of this job, ", least_piece, ", needs ", needed,
       " bytes, ", least.largest, " of them in one buffer; the device ", device.name, " offers ",
       budget(), ", and ", device.max_allocation, " in one buffer");
}

// Either the least piece of every box fits, or boxes have sides of 1 and so are all alike. A
// refusal thus comes before anything is written.
Sides Pipeline::sides_of(const Cutting& cutting) const {
  const PerAxis<CutAxis>& axes = cutting.axes;
  Sides sides{axes[0].efficient_side};
  for (int axis = 1; axis < kMaxAxes; ++axis) sides[axis] = axes[axis].positions;
  while (*std::max_element(sides.begin() + 1, sides.end()) > 1) {
    const MemoryUse use = cutting.use_of_box(sides);
    const bool fits = use.total <= std::min(budget(), runtime_.device().max_allocation);
    if (fits && use.arrays <= kCopiedPieceBytes) break;
    // Halving the side that holds the most windows adds the least halo.
    int longest = -1;
    for (int axis = kMaxAxes - 1; axis >= 0; --axis) {
      if (sides[axis] < 2 * (fits ? axes[axis].efficient_side : 1)) continue;
      if (longest < 0 ||
          sides[axis] * axes[longest].halo.window > sides[longest] * axes[axis].halo.window)
        longest = axis;
    }
    if (longest < 0) break;
    sides[longest] = ceil_div(sides[longest], 2);
  }
  return sides;
}

void Pipeline::run(const HostArrays& arrays, const Cutting& cutting, const Prepare& prepare,
                   Round round) {
  const Sides sides = sides_of(cutting);
  std::int64_t area = 1;
  for (int axis = 1; axis < kMaxAxes; ++axis) area *= cutting.axes[axis].positions;
  const auto fraction = [&](std::int64_t done) {
    return std::lerp(round.done_before, round.done_after, ratio(done, area));
  };
  for (std::int64_t number = 0, done = 0; done < area; ++number) {
    Box box;
    std::int64_t outer = number, own_area = 1;
    for (int axis = 1; axis < kMaxAxes; ++axis) {
      const std::int64_t positions = cutting.axes[axis].positions;
      const std::int64_t boxes = ceil_div(positions, sides[axis]);
      const std::int64_t begin = outer % boxes * sides[axis];
      box[axis] = {begin, std::min(begin + sides[axis], positions)};
      own_area *= box[axis].length();
      outer /= boxes;
    }
    run_through(box, arrays, cutting, prepare,
                {round.reserved_bytes, fraction(done), fraction(done + own_area)});
    done += own_area;
  }
}

void Pipeline::run_through(const Box& box, const HostArrays& arrays, const Cutting& cutting,
                           const Prepare& prepare, Round round) {
  const std::int64_t allowed_before = allowance();
  reserved_ = round.reserved_bytes;
  depth_ = runtime_.device().shares_memory ? 1 : kOverlappedPieces;
  if (allowance() < allowed_before) idle_.clear();
  comfortable_bytes_ = comfortable_bytes(runtime_.device(), cutting);
  const std::int64_t step = comfortable_step(runtime_.device(), cutting);
  const std::int64_t positions = cutting.axes[0].positions;
  const std::int64_t whole_size = cutting.rows.count() * positions;
  std::int64_t most_size = whole_size;
  std::int64_t done = cutting.first_row * positions;
  std::vector<Remainder> to_do{{cutting.first_row, cutting.rows.count(), 0}};
  while (done < whole_size) {
    retire_all_but(depth_ - 1);
    const auto [first_row, end_row, begin] = to_do.back();
    const Cutting::Shape shape = cutting.shape(most_size);
    // Segments of equal length, so that the last is no sliver.
    const std::int64_t left = positions - begin;
    auto piece = std::make_unique<Piece>(runtime_);
    piece->block = block_at(cutting.rows, first_row, std::min(shape.rows, end_row - first_row));
    piece->box = box;
    piece->box[0] = {begin, begin + ceil_div(left, ceil_div(left, shape.length))};
    const std::int64_t bytes_at_ends = cutting.cut(arrays, *piece);

    const std::int64_t size = piece->block.count * piece->box[0].length();
    const bool is_efficient = size > cutting.efficient_size;
    // A later segment is larger only by its halo, and shrinking it would leave a sliver of rows.
    const bool seeks_comfort = is_efficient && size > step && piece->starts_rows;
    if (size == 1 || excess(piece->memory_use(), seeks_comfort) <= 1) prepare(*piece);
    // Each piece leaves room for both ends, so that a refusal comes before anything is written.
    MemoryUse use = piece->memory_use();
    use.total += bytes_at_ends;
    use.largest += bytes_at_ends;
    const double too_large = excess(use, seeks_comfort);

    if (too_large <= 1) {
      const std::int64_t next_row = piece->block.end_row();
      to_do.pop_back();
      if (next_row < end_row) to_do.push_back({next_row, end_row, begin});
      if (!piece->ends_rows) to_do.push_back({first_row, next_row, piece->box[0].end});
      done += size;
      start(std::move(piece),
            std::lerp(round.done_before, round.done_after, ratio(done, whole_size)));
    } else if (!is_efficient && depth_ > 1) {
      // Efficient pieces gain more than overlapping does.
      retire_all_but(0);
      idle_.clear();
      depth_ = 1;
    } else if (size > 1) {
      const auto fitting = static_cast<std::int64_t>(static_cast<double>(size) / too_large);
      const std::int64_t smaller = std::min(fitting, size - ceil_div(size, kLeastShrinking));
      most_size = std::max(size > step ? std::max(smaller / step * step, step) : smaller,
                           is_efficient ? cutting.efficient_size : 1);
    } else {
      refuse(use, cutting.least_piece);
    }
  }
  retire_all_but(0);
}

void Pipeline::start(std::unique_ptr<Piece> piece, double fraction_done) {
  if (idle_.empty()) idle_.push_back(runtime_.borrow_queue());
  std::unique_ptr<Queue> queue = std::move(idle_.back());
  idle_.pop_back();
  try {
    piece->start(std::move(queue), allowance());
  } catch (const GroupTooLarge&) {
    retire_all_but(0);  // The call will go on from here.
    throw;
  }
  if (piece->launcher) ++outcome_.pieces;
  const std::int64_t own_bytes = piece->launcher ? piece->memory_use().total : 0;
  in_flight_.push_back({std::move(piece), own_bytes, fraction_done});
  std::int64_t bytes = reserved_;
  for (const Flight& flight : in_flight_) bytes += flight.bytes;
  outcome_.device_bytes = std::max(outcome_.device_bytes, bytes);
}

void Pipeline::retire_all_but(std::int64_t pieces) {
  while (std::ssize(in_flight_) > pieces) {
    const Flight oldest = std::move(in_flight_.front());
    in_flight_.pop_front();
    idle_.push_back(oldest.piece->finish());
    runtime_.report_progress(CLSIFT_STAGE_RUNNING, oldest.fraction_done);
  }
}

Outcome Pipeline::finish(Names names) {
  for (std::unique_ptr<Queue>& queue : idle_) {
    queue->resize_slots({}, runtime_.max_memory() > 0 ? 0 : kKeptQueueBytes);
    runtime_.return_queue(std::move(queue));
  }
  idle_.clear();
  outcome_.names = names;
  return outcome_;
}

Outcome run_in_pieces(const Runtime& runtime, Names names, const HostArrays& arrays,
                      const Cutting& cutting, const Pipeline::Prepare& prepare) {
  Pipeline pipeline(runtime);
  pipeline.run(arrays, cutting, prepare);
  return pipeline.finish(names);
}

}  // namespace clsift::core
