// How every variant of the filter reads a signal past its ends, and writes a result.
#ifndef FILTER_SIGNAL_H
#define FILTER_SIGNAL_H

#include "common/keys.h"
#include "filter/arguments.h"

// The longest window of finite values cannot overflow a sum at this scale.
#define SAFE_SUM_SCALE 0x1p-22f

INLINE Real fill_value(Sliding sliding) { return real_of(sliding.fill_bits); }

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

// The sample at any position of the signal that starts at `row`.
INLINE Real padded_sample(global const Input* row, Rows rows, Sliding sliding, long position) {
  if ((ulong)position >= (ulong)rows.length) {
    position = padding_source(position, rows.length, sliding.edge);
    if (position < 0) return fill_value(sliding);
  }
  return (Real)row[position * rows.step];
}

// What to store as output `index`: the statistic, or the residual.
INLINE Real final_value(Real statistic, global const Input* row, Rows rows, Sliding sliding,
                        long index) {
  if (!sliding.residual) return statistic;
  return (Real)row[(index - sliding.lead + sliding.before) * rows.step] - statistic;
}

// Where the byte for one output lies in a buffer of gaps.
INLINE long gap_index(Rows output_rows, long row, long index) {
  return row * (long)((ulong)(output_rows.length + GAP_STRETCH - 1) / GAP_STRETCH) +
         (long)((ulong)index / GAP_STRETCH);
}

#endif
