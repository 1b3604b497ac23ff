// The search of lookups.h for a CPU. It looks for where the run starts, outwards from a guess.
#ifndef FILTER_GENERAL_MAD_BY_STEPS_H
#define FILTER_GENERAL_MAD_BY_STEPS_H

#include "filter/general/lookups.h"

// Where the kernel keeps the rank at which the last run started, which is -1 before the first. It
// may put a better guess there.
INLINE int* guess_of_start(Lookups* lookups, int count, int run, Real median);

INLINE Radii radii_of_run(Lookups* lookups, int count, Real median) {
  const int run = (count + 1) / 2;
  int* const guess = guess_of_start(lookups, count, run, median);
  // The deviations at the run's two ends, and just beyond them.
  Real inner_low = 0, inner_high = 0, outer_low = INFINITY, outer_high = INFINITY;
  int least = 0, most = count - run;
  int start = clamp(*guess < 0 ? count / 4 : *guess, 0, max(most - 1, 0));
  for (int covered = 0; least < most;) {
    const Real below = median - value_at(lookups, BELOW_MEDIAN, start);
    const Real above = value_at(lookups, ABOVE_MEDIAN, start + run) - median;
    const int stride = max(covered, 1);
    covered = min(covered + stride, count);
    if (below > above) {
      outer_low = below, inner_high = above, least = start + 1, start += stride;
    } else {
      inner_low = below, outer_high = above, most = start, start -= stride;
    }
    if (start < least || start >= most) start = (least + most) / 2;
  }
  *guess = least;
  const Radii radii = {AT_LEAST(inner_low, inner_high), AT_MOST(outer_low, outer_high)};
  return radii;
}

#endif
