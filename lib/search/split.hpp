// How detect and match cut their work into units, and join the units' tallies again. The kernels'
// side of this is cl_kernels/common/search/tally.h.
#pragma once

#include <clsift/output.hpp>
#include <cstdint>

#include "runtime/launching/chain.hpp"

namespace clsift::core::shared {
#include "common/search/arguments.h"
}  // namespace clsift::core::shared

namespace clsift::core {

inline constexpr std::int64_t kTallyBytes = sizeof(shared::Tally);
// Positions in a segment are 32-bit, with room to step past its end.
inline constexpr std::int64_t kMaxSegmentLength = std::int64_t{1} << 30;

struct Split : shared::Split {
  Split(std::int64_t line_count, Output form)
      : shared::Split{line_count, 0, 0, 1, 1, 1, 1, 0, static_cast<cl_int>(form), 0} {}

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
               const shared::Rows& output_rows) const;

 private:
  Kernel kernel_;
};

}  // namespace clsift::core
