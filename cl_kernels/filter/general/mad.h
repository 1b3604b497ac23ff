// The MAD of a window whose values can be looked up by rank. The including file defines Order,
// value_at and value_after, as for answers.h.
#ifndef FILTER_GENERAL_MAD_H
#define FILTER_GENERAL_MAD_H

#include "filter/kept.h"

enum { AT_MEDIAN, BELOW_MEDIAN, ABOVE_MEDIAN };

// The values nearest to the median are a run of neighbouring ranks. This searches for where that
// starts, outwards from where it did in the last window; `order->run_start` is -1 before the first.
INLINE Real mad_in(Order* order, int count, bool omits_nan) {
  const int run = (count + 1) / 2;
  const Real low = value_at(order, AT_MEDIAN, run - 1);
  const Real high = count % 2 == 1 ? low : value_after(order, AT_MEDIAN, run - 1);
  const Real median = INTERPOLATED(low, high, 0.5f);
  // An infinite median deviates from its own infinity by NaN, and from all else by infinity.
  if (!(fabs(median) < INFINITY)) {
    if (!omits_nan) return NAN;
    return value_at(order, BELOW_MEDIAN, median > 0 ? 0 : count - 1) == median ? NAN : fabs(median);
  }
  // The deviations at the run's two ends, and just beyond them.
  Real inner_low = 0, inner_high = 0, outer_low = INFINITY, outer_high = INFINITY;
  int least = 0, most = count - run;
  int start = clamp(order->run_start < 0 ? count / 4 : order->run_start, 0, max(most - 1, 0));
  for (int covered = 0; least < most;) {
    const Real below = median - value_at(order, BELOW_MEDIAN, start);
    const Real above = value_at(order, ABOVE_MEDIAN, start + run) - median;
    const int stride = max(covered, 1);
    covered = min(covered + stride, count);
    if (below > above) {
      outer_low = below, inner_high = above, least = start + 1, start += stride;
    } else {
      inner_low = below, outer_high = above, most = start, start -= stride;
    }
    if (start < least || start >= most) start = (least + most) / 2;
  }
  order->run_start = least;
  const Real inner = AT_LEAST(inner_low, inner_high), outer = AT_MOST(outer_low, outer_high);
  return fabs(count % 2 == 1 ? inner : INTERPOLATED(inner, outer, 0.5f));
}

#endif
