// The one loop that takes a call on host memory through the device in pieces. A piece starts only
// once its own arrays and its own launcher's workspace are seen to fit, so no limit is overrun.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "pieces/cutting.hpp"

namespace clsift::core {

// Small enough that copies overlap early, or in place that progress shows; large enough that a
// launch fills the device.
inline constexpr std::int64_t kCopiedPieceBytes = std::int64_t{32} << 20;
inline constexpr std::int64_t kInPlacePieceBytes = std::int64_t{256} << 20;

// What clsift_report tells.
struct Outcome {
  Names names;
  std::int64_t pieces = 0;
  std::int64_t device_bytes = 0;
  std::int64_t hits = 0;
};

class Pipeline {
 public:
  // Gives a piece its launcher. It must change nothing else, since the piece may prove too large.
  using Prepare = std::function<void(Piece&)>;

  // A part of a call that runs the loop several times.
  struct Round {
    std::int64_t reserved_bytes;  // That the caller holds on the device meanwhile.
    double done_before;
    double done_after;
  };

  explicit Pipeline(const Runtime& runtime) : runtime_(runtime) {}

  // The device memory that a call may take.
  [[nodiscard]] std::int64_t budget() const;

  // Returns once all outputs are on the host. Up to three pieces are in flight, so one must not
  // depend on the outputs of another. Refuses the call if not even the least piece fits.
  void run(const HostArrays& arrays, const Cutting& cutting, const Prepare& prepare,
           Round round = {0, 0, 1});

  Outcome finish(Names names);

 private:
  struct Flight {
    std::unique_ptr<Piece> piece;
    std::int64_t bytes;
    double fraction_done;
  };

  // For each piece in flight.
  [[nodiscard]] std::int64_t allowance() const { return (budget() - reserved_) / depth_; }
  // By what factor a piece is too large; 1 or less if it fits.
  [[nodiscard]] double excess(const MemoryUse& use, bool may_shrink_for_comfort) const;
  [[noreturn]] void refuse(const MemoryUse& least, const char* least_piece) const;
  // Of the boxes that the axes after the first are cut into.
  [[nodiscard]] Sides sides_of(const Cutting& cutting) const;
  // Cuts all that lies in the box on those axes, by rows and along axis 0.
  void run_through(const Box& box, const HostArrays& arrays, const Cutting& cutting,
                   const Prepare& prepare, Round round);
  void start(std::unique_ptr<Piece> piece, double fraction_done);
  void retire_all_but(std::int64_t pieces);

  const Runtime& runtime_;
  std::int64_t depth_ = 1;
  std::int64_t reserved_ = 0;
  std::int64_t comfortable_bytes_ = kInPlacePieceBytes;  // Of the arrays of a piece.
  std::vector<std::unique_ptr<Queue>> idle_;
  std::deque<Flight> in_flight_;
  Outcome outcome_;
};

// For a call that runs the loop once.
Outcome run_in_pieces(const Runtime& runtime, Names names, const HostArrays& arrays,
                      const Cutting& cutting, const Pipeline::Prepare& prepare);

// The job, with the arrays of one piece.
template <class Job>
Job on_piece(Job job, const Piece& piece) {
  job.layouts = piece.layouts;
  return job;
}

}  // namespace clsift::core
