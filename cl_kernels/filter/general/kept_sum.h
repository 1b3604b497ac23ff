// The sum of a window's kept values, from its cuts, in each lane. Clamp every sample to the cuts:
// the clamped sum, less each cut times the number trimmed at it, is that sum. From one window to
// the next it changes only by a few terms.
#ifndef FILTER_GENERAL_KEPT_SUM_H
#define FILTER_GENERAL_KEPT_SUM_H

#include "filter/general/fixed_point.h"
#if LANES > 1
#include "common/minima.h"
#else
#include "common/registers.h"
#endif

// A window's cuts, or bounds that stand in for them. Neither is a NaN.
typedef struct {
  Reals low;
  Reals high;
} Bounds;

// The magnitude whose scale the window needs. It is negative where the cuts alone decide the
// result: they are equal, or one is infinite.
INLINE Reals magnitude_to_sum(Bounds cuts) {
  const Reals magnitude = MAX(-cuts.low, cuts.high);
  return cuts.low < cuts.high && magnitude <= REAL_MAX ? magnitude : (Reals)-1;
}

INLINE Reals decided_mean(Bounds cuts) {
  return cuts.low < cuts.high ? cuts.low + cuts.high : cuts.low;
}

INLINE Reals within_bounds(Reals value, Bounds bounds) {
  const Reals raised = MAX(value, bounds.low);
  return MIN(raised, bounds.high);
}

INLINE Bounds bounds_within(Bounds cuts, Scale scale) {
  const Bounds all = {-scale.most, scale.most};
  const Bounds bounds = {within_bounds(cuts.low, all), within_bounds(cuts.high, all)};
  return bounds;
}

// The outer cuts of two neighbours can stand in for the cuts of either.
INLINE Bounds outer_bounds(Bounds last, Bounds next) {
  const Bounds outer = {MIN(last.low, next.low), MAX(last.high, next.high)};
  return outer;
}

// In these three, the bounds are within the scale.
INLINE Sum clamped_term(Reals sample, Bounds bounds, Scale scale) {
  return to_fixed(sample == sample ? within_bounds(sample, bounds) : (Reals)0, scale);
}

// Where fewer values are trimmed at the cuts, by 1, 0 or -1.
INLINE Sum untrimmed_terms(Bounds bounds, Reals fewer_below, Reals fewer_above, Scale scale) {
  return to_fixed(bounds.low * fewer_below, scale) + to_fixed(bounds.high * fewer_above, scale);
}

INLINE Sum trimmed_terms(Bounds bounds, Reals below, Reals above, Scale scale) {
  return multiple_of(to_fixed(bounds.low, scale), below) +
         multiple_of(to_fixed(bounds.high, scale), above);
}

#endif
