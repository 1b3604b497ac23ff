// From the kept values of a complete window to its statistic, in each lane.
// A mean is summed at TERM_SCALE, a power of two, so that finite values cannot overflow.
#ifndef FILTER_KEPT_H
#define FILTER_KEPT_H

#include "common/statistic.h"

// The factor comes in two parts, so that a mean that the type can hold comes out exactly. That
// includes the largest number, so no finite sum overflows here either.
#define MEAN_FROM_SUM(sum) fma(sum, (Reals)SUM_SCALE_HIGH, (sum)*SUM_SCALE_LOW)

// A mean of two ranks is an interpolation too.
INLINE Real weight_between(Ranks ranks) {
  return ranks.high > ranks.low && ranks.fraction == 0 ? 0.5f : weight_of(ranks);
}

// Where one or two ranks are kept.
#define BETWEEN_KEPT(kept) \
  (KEPT == 1 ? (kept)[0] : INTERPOLATED((kept)[0], (kept)[KEPT - 1], WEIGHT))

#endif
