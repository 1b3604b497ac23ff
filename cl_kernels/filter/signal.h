// How every variant of the filter reads a signal past its ends, and writes a result.
#ifndef FILTER_SIGNAL_H
#define FILTER_SIGNAL_H

#include "common/edges.h"
#include "common/keys.h"
#include "filter/arguments.h"

// The longest window of finite values cannot overflow a sum at this scale.
#define SAFE_SUM_SCALE 0x1p-22f

INLINE Real fill_value(Sliding sliding) { return real_of(sliding.fill_bits); }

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

// How many values the windows of a segment need for a result.
typedef struct {
  int begin;  // A NaN among these positions gives NaN.
  int end;
  int window;
  int least;
} Needs;

// Positions count from sample `origin` of a signal of `length`.
INLINE Needs needs_from(long origin, long length, Sliding sliding, Statistic statistic) {
  const long beyond_all = 1 << 22;
  Needs needs = {0, statistic.omits_nan ? 0 : beyond_all, sliding.window, statistic.least_count};
  if (sliding.edge == EDGE_SHRINK && !statistic.omits_nan) {
    needs.begin = max(-origin, 0L);
    needs.end = clamp(length - origin, 0L, beyond_all);
  }
  return needs;
}

// For the window that starts at `position`.
INLINE int values_needed(Needs needs, int position) {
  return max(min(position + needs.window, needs.end) - max(position, needs.begin), needs.least);
}

// Where the byte for one output lies in a buffer of gaps.
INLINE long gap_index(Rows output_rows, long row, long index) {
  return row * (long)((ulong)(output_rows.length + GAP_SEGMENT - 1) / GAP_SEGMENT) +
         (long)((ulong)index / GAP_SEGMENT);
}

#endif
