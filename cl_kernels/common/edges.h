// What lies beyond the ends of a signal.
#ifndef COMMON_EDGES_H
#define COMMON_EDGES_H

#include "common/rows.h"

// The sample that stands at a position outside the signal, or -1 for the fill value.
// Positions are less than 2^31 outside, so a pattern that repeats needs no 64-bit division.
INLINE long padding_source(long position, long length, int edge) {
  if (edge >= EDGE_CONSTANT) return -1;
  const bool is_left = position < 0;
  long inward = 0;  // From the nearer end.
  if (edge != EDGE_NEAREST) {
    const long skipped = edge == EDGE_MIRROR ? 1 : 0;
    const long period = edge == EDGE_WRAP ? length : max(2 * (length - skipped), 1L);
    inward = (is_left ? -1 - position : position - length) + skipped;
    if (inward >= period) inward = (uint)inward % (uint)period;
    if (inward >= length) inward = period - 1 + skipped - inward;
  }
  return is_left == (edge == EDGE_WRAP) ? length - 1 - inward : inward;
}

#endif
