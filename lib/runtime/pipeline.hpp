// Takes a job on host memory through the device in pieces, within a budget of device memory.
//
//     Pipeline pipeline(runtime);
//     const auto rows = pipeline.fit({.least = 1, .most = count}, footprint_of, "one row");
//     for_each_block(input.rows, rows, [&](const RowBlock& block) {
//       Lane& lane = pipeline.begin_piece();
//       const DeviceRows in = lane.input(input.block(block));
//       ...
//       launcher->enqueue(pipeline.chain(), buffers, lane.scratch(launcher->workspace_bytes()));
//       pipeline.end_piece(fraction_done);
//     });
//     return pipeline.finish(variant);
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/lane.hpp"
#include "runtime/launching/chain.hpp"

namespace clsift::core {

// The device memory of one piece.
struct Footprint {
  std::int64_t arrays = 0;
  std::int64_t total = 0;
  std::int64_t largest = 0;

  Footprint& add_array(std::int64_t bytes);
  Footprint& add_scratch(std::int64_t bytes);
};

// The sizes that a piece may have, in any unit: rows, samples, queries.
struct PieceSizes {
  std::int64_t least = 1;
  std::int64_t efficient = 1;  // Smaller pieces waste time, so only lack of memory makes them.
  std::int64_t most = 1;
};

// What clsift_report tells.
struct Outcome {
  const char* variant = "";
  std::int64_t pieces = 0;
  std::int64_t device_bytes = 0;
  std::int64_t hits = 0;
};

class Pipeline {
 public:
  using FootprintOf = std::function<Footprint(std::int64_t size)>;

  explicit Pipeline(Runtime& runtime);

  // Counts memory that the caller holds on the device beside the pieces. Call it before fit.
  void reserve(std::int64_t bytes) { reserved_ = bytes; }
  // The best size for the pieces that follow, or 0 if not even the least fits.
  std::int64_t try_fit(const PieceSizes& sizes, const FootprintOf& footprint_of);
  // The same, but it refuses the call if `least_piece`, such as "one row", doesn't fit.
  std::int64_t fit(const PieceSizes& sizes, const FootprintOf& footprint_of,
                   const std::string& least_piece);

  // Up to three pieces are in flight, so one must not depend on the outputs of another, unless
  // drain() stands between them.
  Lane& begin_piece();
  // For the piece that has begun.
  Chain& chain() { return *chain_; }
  // `on_done` runs once the piece's outputs are on the host; pieces end in order.
  void end_piece(double fraction_done, std::function<void()> on_done = {});
  // Waits for all pieces in flight.
  void drain();
  Outcome finish(const char* variant);

 private:
  struct Piece {
    std::function<void()> on_done;  // May own what the lane's work uses, so it must go last.
    double fraction_done = 0;
    std::unique_ptr<Lane> lane;
  };

  [[nodiscard]] std::int64_t budget() const;
  void retire_oldest();

  Runtime& runtime_;
  std::size_t depth_ = 1;
  std::int64_t reserved_ = 0;
  std::vector<std::unique_ptr<Lane>> idle_;
  std::deque<Piece> in_flight_;
  std::unique_ptr<Chain> chain_;
  Outcome outcome_;
};

}  // namespace clsift::core
