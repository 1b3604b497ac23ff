// A source of order for a window whose values can be looked up by rank. It answers the questions of
// a MAD here, and the others in answers.h.
#ifndef FILTER_GENERAL_LOOKUPS_H
#define FILTER_GENERAL_LOOKUPS_H

#include "estimators/order.h"
#include "filter/general/own_sample.h"

// A kernel's own: a window's values, and where to go on looking.
typedef struct Lookups Lookups;

// Lookups that tend to lie close name one cursor. Any cursor finds any rank.
INLINE Real value_at(Lookups* lookups, int cursor, int rank);
// The value at `rank` + 1, right after value_at.
INLINE Real value_after(Lookups* lookups, int cursor, int rank);

// The cursors of a MAD, after that of its median.
enum { BELOW_MEDIAN = 1, ABOVE_MEDIAN };

// The (count + 1) / 2 values nearest to the median are a run of neighbouring ranks.
typedef struct {
  Real inner;  // The largest deviation in the run,
  Real outer;  // and for an even count the least beyond it.
} Radii;

// In mad_by_steps.h or mad_by_descents.h.
INLINE Radii radii_of_run(Lookups* lookups, int count, Real median);

struct Order {
  Lookups* lookups;
  uint count;  // At least 1.
  bool omits_nan;
  int next_cursor;  // Each quantile takes its own.
  OwnSample own;
};

INLINE Real median_in(Order* order) {
  const int count = order->count, middle = (count - 1) / 2, cursor = order->next_cursor++;
  const Real low = value_at(order->lookups, cursor, middle);
  if (count % 2 != 0) return low;
  const Real high = value_after(order->lookups, cursor, middle);
  return INTERPOLATED(low, high, 0.5f);
}

INLINE Real median_deviation_in(Order* order, Real median) {
  const int count = order->count;
  // An infinite median deviates from its own infinity by NaN, and from all else by infinity.
  if (!(fabs(median) < INFINITY)) {
    if (!order->omits_nan) return NAN;
    const Real far_end = value_at(order->lookups, BELOW_MEDIAN, median > 0 ? 0 : count - 1);
    return far_end == median ? NAN : fabs(median);
  }
  const Radii radii = radii_of_run(order->lookups, count, median);
  return fabs(count % 2 == 1 ? radii.inner : INTERPOLATED(radii.inner, radii.outer, 0.5f));
}

#endif
