// How detect and match cut their work into units, and join the units' tallies again. The kernels'
// side of this is cl_kernels/search/tally.h.
#pragma once

#include <clsift/output.hpp>
#include <cstdint>

#include "runtime/launching/chain.hpp"

namespace clsift::core {

inline constexpr std::int64_t kTallyBytes = 8;
// Positions in a segment are 32-bit, with room to step past its end.
inline constexpr std::int64_t kMaxSegmentLength = std::int64_t{1} << 30;

// The twin of Split in cl_kernels/search/tally.h.
struct Split {
  std::int64_t lines = 0;
  std::int64_t length = 0;    // The positions in a line.
  std::int64_t origin = 0;    // The number that "first" gives to position 0.
  std::int64_t segments = 1;  // In each line.
  std::int32_t segment_length = 1;
  std::int32_t team = 1;         // The work-items that share a unit.
  std::int32_t teams = 1;        // In a work-group.
  std::int32_t lines_first = 0;  // Adjacent units are adjacent lines, not adjacent segments.
  Output output = Output::any;
  std::int32_t carry = 0;  // The output holds the results of earlier positions, to be added to.

  // Sets `segments` too.
  void cut(std::int64_t line_length, std::int64_t wanted_segment_length);
  [[nodiscard]] std::int64_t units() const { return lines * segments; }
  [[nodiscard]] std::int64_t groups() const { return ceil_div(units(), teams); }
};

// Makes results of the tallies, for lines of more than one segment.
class Combiner {
 public:
  Combiner(const Runtime& runtime, std::int64_t most_segments);

  void enqueue(Chain& chain, const Split& split, DeviceMem tallies, DeviceMem output,
               const KernelRows& output_rows) const;

 private:
  Kernel kernel_;
};

}  // namespace clsift::core
