// Reads one segment of a row in bursts of BURST vectors, whose loads are all in flight at once.
// With more than one lane the row's values are adjacent, and there are at least LANES of them.
#ifndef DETECT_BURSTS_H
#define DETECT_BURSTS_H

#include "detect/values.h"

typedef struct {
  global const Input* start;
  long step;
  int length;
  bool is_aligned;
} RowSegment;

INLINE RowSegment find_segment(global const Input* input, Rows rows, Unit unit) {
  RowSegment segment = {input + start_of(rows, unit.line) + unit.begin * rows.step, rows.step,
                        unit.length, false};
  segment.is_aligned = (size_t)segment.start % sizeof(Inputs) == 0 && unit.length % LANES == 0;
  return segment;
}

// A vector that would reach past the end is read from the last place where it fits. That repeats
// some values, which new_hits() leaves out.
INLINE int load_position(RowSegment segment, int position) {
  return min(position, segment.length - LANES);
}

// Vector i comes from `position + i * stride`.
INLINE void load_burst(RowSegment segment, int position, int stride, Inputs burst[BURST]) {
#if LANES > 1
  // A GPU splits an unaligned vector into one load a lane.
  if (segment.is_aligned) {
#pragma unroll
    for (int i = 0; i < BURST; ++i) {
      burst[i] =
          *(global const Inputs*)(segment.start + load_position(segment, position + i * stride));
    }
    return;
  }
#endif
  const long step = LANES > 1 ? 1 : segment.step;
#pragma unroll
  for (int i = 0; i < BURST; ++i) {
    burst[i] = load_lanes(segment.start + load_position(segment, position + i * stride) * step);
  }
}

// A CPU's own prefetching stops at each page, and its drivers ignore the built-in prefetch().
INLINE void prefetch_ahead(global const Input* burst) {
#if LANES > 1 && !TEAMWORK && CLSIFT_DETAIL_ON_CPU
#pragma unroll
  for (int line = 0; line < BURST * sizeof(Inputs); line += 64) {
    __builtin_prefetch((const void*)((size_t)burst + 2048 + line));
  }
#endif
}

// Bit i tells whether `position + i` is a hit, given the vector that was loaded for `position`.
INLINE uint new_hits(RowSegment segment, int position, Inputs values, Limits limits) {
  const int repeated = min(position - load_position(segment, position), LANES);
  return hit_bits(values, limits) >> repeated;
}

#endif
