// The search of mad.h for a CPU. It looks for where the run starts, outwards from a guess. It
// leaves the answer in `order->run_start`, which is -1 before the first.
#ifndef FILTER_GENERAL_MAD_BY_STEPS_H
#define FILTER_GENERAL_MAD_BY_STEPS_H

#include "filter/general/mad.h"

// The including file may put a better guess than the last answer in `order->run_start`.
INLINE void improve_guess(Order* order, int count, int run, Real median);

INLINE Reach reach_of_run(Order* order, int count, Real median) {
  const int run = (count + 1) / 2;
  improve_guess(order, count, run, median);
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
  const Reach reach = {AT_LEAST(inner_low, inner_high), AT_MOST(outer_low, outer_high)};
  return reach;
}

#endif
