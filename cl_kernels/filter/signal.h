// How every variant of the filter reads a signal past its ends, and writes a result.
// Needs INPUT_TYPE, and REAL with REAL_BITS for the working type.
#ifndef FILTER_SIGNAL_H
#define FILTER_SIGNAL_H

#include "common/rows.h"

#if REAL_BITS == 64
#define REAL_MAX DBL_MAX
#else
#define REAL_MAX FLT_MAX
#endif

// As in clsift.h.
enum { EDGE_REFLECT = 1, EDGE_MIRROR, EDGE_NEAREST, EDGE_WRAP, EDGE_CONSTANT, EDGE_SHRINK };

// The outputs that share one byte of a buffer of gaps.
#define GAP_BLOCK 256

typedef struct {
  long window;
  long lead;        // Output j comes from samples j - lead to j - lead + window - 1,
  long before;      // and belongs to sample j - lead + before.
  ulong fill_bits;  // The padding of EDGE_CONSTANT, and NaN for EDGE_SHRINK.
  int edge;
  int residual;
} Sliding;

INLINE REAL real_from_bits(ulong bits) {
#if REAL_BITS == 64
  return as_double(bits);
#else
  return as_float((uint)bits);
#endif
}

INLINE REAL fill_value(Sliding sliding) { return real_from_bits(sliding.fill_bits); }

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
INLINE REAL padded_sample(global const INPUT_TYPE* row, Rows rows, Sliding sliding, long position) {
  if ((ulong)position >= (ulong)rows.length) {
    position = padding_source(position, rows.length, sliding.edge);
    if (position < 0) return fill_value(sliding);
  }
  return (REAL)row[position * rows.step];
}

// What to store as output `index`: the statistic, or the residual.
INLINE REAL final_value(REAL statistic, global const INPUT_TYPE* row, Rows rows, Sliding sliding,
                        long index) {
  if (!sliding.residual) return statistic;
  return (REAL)row[(index - sliding.lead + sliding.before) * rows.step] - statistic;
}

// Where the byte for one output lies in a buffer of gaps.
INLINE long gap_index(Rows output_rows, long row, long index) {
  return row * (long)((ulong)(output_rows.length + GAP_BLOCK - 1) / GAP_BLOCK) +
         (long)((ulong)index / GAP_BLOCK);
}

#endif
