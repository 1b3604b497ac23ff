// The MAD of a window whose values can be looked up by rank. The including file defines Order,
// value_at and value_after, as for answers.h, and includes one of the two searches.
#ifndef FILTER_GENERAL_MAD_H
#define FILTER_GENERAL_MAD_H

#include "filter/kept.h"

enum { AT_MEDIAN, BELOW_MEDIAN, ABOVE_MEDIAN };

// The (count + 1) / 2 values nearest to the median are a run of neighbouring ranks.
typedef struct {
  Real inner;  // The largest deviation in the run,
  Real outer;  // and for an even count the least beyond it.
} Reach;

INLINE Reach reach_of_run(Order* order, int count, Real median);

INLINE Real mad_in(Order* order, int count, bool omits_nan) {
  const int middle = (count - 1) / 2;
  Real median = value_at(order, AT_MEDIAN, middle);
  if (count % 2 == 0) {
    const Real next = value_after(order, AT_MEDIAN, middle);
    median = INTERPOLATED(median, next, 0.5f);
  }
  // An infinite median deviates from its own infinity by NaN, and from all else by infinity.
  if (!(fabs(median) < INFINITY)) {
    if (!omits_nan) return NAN;
    return value_at(order, BELOW_MEDIAN, median > 0 ? 0 : count - 1) == median ? NAN : fabs(median);
  }
  const Reach reach = reach_of_run(order, count, median);
  return fabs(count % 2 == 1 ? reach.inner : INTERPOLATED(reach.inner, reach.outer, 0.5f));
}

#endif
