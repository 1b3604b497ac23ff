// From the kept values of a complete window to its statistic, in each lane.
// A mean is summed at TERM_SCALE, a power of two, so that finite values cannot overflow.
#ifndef FILTER_KEPT_H
#define FILTER_KEPT_H

#include "common/statistic.h"
#include "filter/arguments.h"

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

#ifdef TRIM_STEPS
// The trimmed mean of a narrow window of `count` values. `ranks` holds FILLED_RANKS of the filled
// window, in order. TRIM_STEPS has a bit for each count that trims one more than the count before.
INLINE Reals filled_mean(const Reals* ranks, Reals count, Reals low_fillers) {
  Reals trimmed = 0;
#pragma unroll
  for (int step = 1; step <= WINDOW; ++step) {
    if ((TRIM_STEPS >> step & 1) != 0) trimmed = count >= (Real)step ? trimmed + 1 : trimmed;
  }
  const Reals kept = count - 2 * trimmed, first = low_fillers + trimmed - (Real)FILLING.first_rank;
  const Reals end = first + kept;
  // At this scale no sum overflows.
  Reals sum = 0, low = ranks[0], high = ranks[0];
#pragma unroll
  for (int i = 0; i < FILLED_RANKS; ++i) {
    sum = first <= (Real)i && end > (Real)i ? sum + ranks[i] * 0x1p-6f : sum;
    low = first >= (Real)i ? ranks[i] : low;
    high = end > (Real)i ? ranks[i] : high;
  }
  // Where an infinity is kept, the sum is the result.
  return AT_MOST(AT_LEAST(sum / kept * 0x1p6f, low), high);
}

INLINE Reals complete_result(const Reals* ranks) { return filled_mean(ranks, WINDOW, 0); }
#elif defined(FILLING)
INLINE Reals complete_result(const Reals* ranks) {
  return BETWEEN_KEPT(ranks + FIRST_RANK - FILLING.first_rank);
}
#endif

#endif
