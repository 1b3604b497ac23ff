// Where a window passes an end of its row, any slope biases the baseline. So a hit there must also
// stand out from the spread of that window. Both kernels sweep the residuals of one end.
#ifndef OUTLIERS_ENDS_H
#define OUTLIERS_ENDS_H

#include "common/edges.h"
#include "common/sweep.h"
#include "outliers/levels.h"

#define MADS_AT_AN_END 3
// On a slope every sample of an end is in doubt, so a look at one must give up early.
#define MOST_LAG 8
// A GPU waits long for each read that decides whether to go on.
#define SEEN_AT_ONCE (GROUP_SIZE == 1 ? 1 : 16)
#define REAL_EPSILON (REAL_BITS == 32 ? 0x1p-23f : 0x1p-52f)

INLINE int vote_of(Real value, Real baseline, Real reach) {
  return isnan(value) ? 0 : fabs(value - baseline) < reach ? 1 : -1;
}

INLINE bool is_open(int lead, int unseen) { return lead >= -MOST_LAG && lead <= unseen; }

// Whether a hit is sure to stand out. That takes one pass over its window, and finding the MAD
// many. The MAD is at most the distance from the median within which over half of the window lies.
// From any other baseline, it is at most twice that.
INLINE bool stands_out_for_sure(End end, global const Input* samples, Rows rows, long position,
                                Real residual, Real center) {
  const Real sample = samples[position * rows.step];
  const Real baseline = sample - residual;
  const Real rounding = 8 * REAL_EPSILON * (fabs(sample) + fabs(baseline) + fabs(center));
  const Real reach =
      fabs(residual - center) / (MADS_AT_AN_END * (end.is_median ? 1 : 2)) - rounding;
  const long first = position - end.before;
  const long begin = max(first, 0L), stop = max(min(first + end.window, rows.length), begin);
  // The lead of the near values over the far ones must outlast all that are unseen.
  int lead = 0, unseen = end.edge == EDGE_SHRINK ? stop - begin : end.window;
  for (long at = begin; at < stop && is_open(lead, unseen); at += SEEN_AT_ONCE) {
#pragma unroll
    for (int i = 0; i < SEEN_AT_ONCE; ++i) {
      const int vote = vote_of(samples[min(at + i, stop - 1) * rows.step], baseline, reach);
      lead += at + i < stop ? vote : 0;
    }
    unseen -= min(stop - at, (long)SEEN_AT_ONCE);
  }
  for (long at = first; unseen > 0 && end.edge < EDGE_CONSTANT && is_open(lead, unseen); ++at) {
    if (at == begin) at = stop;
    lead +=
        vote_of(samples[padding_source(at, rows.length, end.edge) * rows.step], baseline, reach);
    --unseen;
  }
  return lead > unseen;
}

INLINE long mark_at(End end, Spot spot) {
  return row_at(spot) * end.row_marks + position_at(spot) / end.segment;
}

// Marks the segments that hold a hit in doubt, and so need their windows' MADs.
kernel WORK_GROUP(GROUP_SIZE) void mark_end(Sweep sweep, Test test, End end,
                                            BUFFER(const Input, input), Rows input_rows,
                                            BUFFER(const Real, residuals), Rows residual_rows,
                                            BUFFER(const Real, above), BUFFER(const Real, below),
                                            BUFFER(const Real, centers), BUFFER(uchar, marks)) {
  APPLY_OFFSET(input);
  APPLY_OFFSET(residuals);
  APPLY_OFFSET(above);
  APPLY_OFFSET(below);
  APPLY_OFFSET(centers);
  APPLY_OFFSET(marks);
  FOR_EACH_SPOT(spot, sweep) {
    const long row = row_at(spot);
    const Real residual = residuals[offset_at(residual_rows, spot, end.first)];
    if (!passes(residual, above[row], below[row], test)) continue;
    if (!stands_out_for_sure(end, input + row_start(input_rows, row), input_rows,
                             end.first + position_at(spot), residual, centers[row]))
      marks[mark_at(end, spot)] = 1;
  }
}

// Sets the residual of each hit that doesn't stand out to NaN, which is never a hit.
kernel WORK_GROUP(GROUP_SIZE) void clear_end(Sweep sweep, Test test, End end,
                                             BUFFER(Real, residuals), Rows residual_rows,
                                             BUFFER(const Real, above), BUFFER(const Real, below),
                                             BUFFER(const Real, centers), BUFFER(const Real, mads),
                                             Rows mad_rows, BUFFER(const uchar, marks)) {
  APPLY_OFFSET(marks);
  APPLY_OFFSET(residuals);
  APPLY_OFFSET(above);
  APPLY_OFFSET(below);
  APPLY_OFFSET(centers);
  APPLY_OFFSET(mads);
  FOR_EACH_SPOT(spot, sweep) {
    const long row = row_at(spot);
    global Real* const residual = residuals + offset_at(residual_rows, spot, end.first);
    if (!passes(*residual, above[row], below[row], test)) continue;
    if (end.row_marks > 0 && !marks[mark_at(end, spot)]) continue;
    const Real mad = mads[offset_at(mad_rows, spot, 0)];
    if (!(fabs(*residual - centers[row]) > MADS_AT_AN_END * mad)) *residual = NAN;
  }
}

#endif
