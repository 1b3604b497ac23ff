// Reads one segment of a row in blocks of BLOCK vectors, whose loads are all in flight at once.
// With more than one lane the row's values are adjacent, and there are at least LANES of them.
#ifndef DETECT_BLOCKS_H
#define DETECT_BLOCKS_H

#include "detect/values.h"

typedef struct {
  global const Value* start;
  long step;
  int length;
  bool is_aligned;
} Segment;

INLINE Segment find_segment(global const Value* input, Rows rows, Unit unit) {
  Segment segment = {input + start_of(rows, unit.line) + unit.begin * rows.step, rows.step,
                     unit.length, false};
  segment.is_aligned = (size_t)segment.start % sizeof(Values) == 0 && unit.length % LANES == 0;
  return segment;
}

// A vector that would reach past the end is read from the last place where it fits. That repeats
// some values, which new_hits() leaves out.
INLINE int load_position(Segment segment, int position) {
  return min(position, segment.length - LANES);
}

// Vector i comes from `position + i * stride`.
INLINE void load_block(Segment segment, int position, int stride, Values block[BLOCK]) {
#if LANES > 1
  // A GPU splits an unaligned vector into one load a lane.
  if (segment.is_aligned) {
#pragma unroll
    for (int i = 0; i < BLOCK; ++i) {
      block[i] =
          *(global const Values*)(segment.start + load_position(segment, position + i * stride));
    }
    return;
  }
#endif
  const long step = LANES > 1 ? 1 : segment.step;
#pragma unroll
  for (int i = 0; i < BLOCK; ++i) {
    block[i] = load_lanes(segment.start + load_position(segment, position + i * stride) * step);
  }
}

// A CPU's own prefetching stops at each page, and its drivers ignore the built-in prefetch().
INLINE void prefetch_ahead(global const Value* block) {
#if LANES > 1 && !TEAMWORK && (defined(__x86_64__) || defined(__aarch64__))
#pragma unroll
  for (int line = 0; line < BLOCK * sizeof(Values); line += 64) {
    __builtin_prefetch((const void*)((size_t)block + 2048 + line));
  }
#endif
}

// Bit i tells whether `position + i` is a hit, given the vector that was loaded for `position`.
INLINE uint new_hits(Segment segment, int position, Values values, Limits limits) {
  const int repeated = min(position - load_position(segment, position), LANES);
  return hit_bits(values, limits) >> repeated;
}

#endif
