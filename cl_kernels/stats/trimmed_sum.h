// A trimmed mean from its two cuts: one more pass sums the values strictly between them, and counts
// how many copies of each cut are kept. Nothing that is trimmed is ever added.
#ifndef STATS_TRIMMED_SUM_H
#define STATS_TRIMMED_SUM_H

#include "stats/cuts.h"

// A power of two that keeps the sum of the values between two cuts from overflowing.
#define SUM_SCALE(type, low, high) (-(low) > 0x1p60f || (high) > 0x1p60f ? (type)0x1p-64f : (type)1)

// A Kept in each lane.
typedef struct {
  Reals sum;
  Reals error;
  Keys up_to_low;
  Keys below_high;
} KeptLanes;

INLINE KeptLanes nothing_kept(void) {
  const KeptLanes kept = {(Reals)0, (Reals)0, (Keys)0, (Keys)0};
  return kept;
}

INLINE void keep(KeptLanes* kept, Keys keys, Keys low, Keys high) {
  const Reals scale = SUM_SCALE(Reals, values_of(low), values_of(high));
  ADD_COMPENSATED(Reals, *kept, keys > low && keys < high ? values_of(keys) * scale : (Reals)0);
  kept->up_to_low += keys <= low ? (Keys)1 : (Keys)0;
  kept->below_high += keys < high ? (Keys)1 : (Keys)0;
}

INLINE Kept kept_in_lane(const KeptLanes* kept, int lane) {
  const Kept one = {((const Real*)&kept->sum)[lane], 0, ((const Key*)&kept->up_to_low)[lane],
                    ((const Key*)&kept->below_high)[lane]};
  return one;
}

INLINE Kept kept_together(Kept total, Kept part) {
  ADD_COMPENSATED(Real, total, part.sum);
  total.up_to_low += part.up_to_low;
  total.below_high += part.below_high;
  return total;
}

INLINE Real trimmed_mean_of(Ranks ranks, KeyPair cuts, Kept kept) {
  const Real low = value_of(cuts.x);
  const Real high = value_of(cuts.y);
  const Real scale = SUM_SCALE(Real, low, high);
  const Real ties = low * scale * (Real)(kept.up_to_low - ranks.low) +
                    high * scale * (Real)(ranks.high + 1 - kept.below_high);
  const Real mean = (kept.sum + ties) / (Real)(ranks.high + 1 - ranks.low);
  return row_result(mean * (scale < 1 ? 0x1p64f : 1.0f), ranks, cuts);
}

#endif
