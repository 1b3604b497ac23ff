// Sums over the values of a source of order. The work-items or the lanes that share a row each walk
// through a part of it, and then join their sums.
#ifndef ESTIMATORS_SUMS_H
#define ESTIMATORS_SUMS_H

#include "estimators/order.h"

// Some neighbouring values, in the order in which the source holds them.
typedef struct {
  Rank begin;
  Rank end;
} RankRun;

typedef struct {
  Position begin;
  Position end;
  // Between these, if the source says so, all lanes have a value that needs no checking.
  Position core_begin;
  Position core_end;
} Walk;

// It may hold NaNs, but only where the source says that its values are in no order.
INLINE RankRun all_values(const Order* order);
INLINE Walk walk_over(const Order* order, RankRun run);
// A lane that has no value of the run at this place gets `otherwise`.
INLINE Reals values_on(const Order* order, RankRun run, Position place, bool is_in_core,
                       Reals otherwise);
// These two may hold barriers. This gives the sum of the parts, or the least of them.
INLINE Estimate joined(Order* order, Reals part, bool takes_least);
// Whether it holds for any of the rows that walk together.
INLINE bool any_row(Order* order, Truth truth);

typedef struct {
  Reals sum;
  Reals error;
} LongSum;

// Plain sums of so many terms keep the accuracy. Blocks start at its multiples, so that a row's
// sums don't depend on its neighbours.
#define SUMMED_BLOCK 32
// A source may say that no walk is longer, or that it needs more loads in flight.
#ifndef WALK_IS_ONE_BLOCK
#define WALK_IS_ONE_BLOCK 0
#endif
#ifndef UNROLLED_BLOCK
#define UNROLLED_BLOCK _Pragma("unroll 4")
#endif

#define FOR_EACH_SUM(count) _Pragma("unroll") for (int i = 0; i < (count); ++i)
#define SUM_BLOCK(order, run, is_in_core, otherwise, add_terms)              \
  UNROLLED_BLOCK for (; place < block_end; ++place) {                        \
    const Reals value = values_on(order, run, place, is_in_core, otherwise); \
    add_terms;                                                               \
  }

// Sets `count` `sums`. The statement `add_terms` adds to each of `terms` what is due for `value`.
#define SUM_OVER(order, run, otherwise, sums, count, add_terms)                           \
  do {                                                                                    \
    const Walk walk = walk_over(order, run);                                              \
    LongSum totals[count];                                                                \
    FOR_EACH_SUM(count) totals[i].sum = totals[i].error = 0;                              \
    for (Position place = walk.begin; place < walk.end;) {                                \
      const Position block_end =                                                          \
          WALK_IS_ONE_BLOCK ? walk.end : min((place | (SUMMED_BLOCK - 1)) + 1, walk.end); \
      Reals terms[count];                                                                 \
      FOR_EACH_SUM(count) terms[i] = 0;                                                   \
      if (walk.core_end > 0 && place >= walk.core_begin && block_end <= walk.core_end) {  \
        SUM_BLOCK(order, run, true, otherwise, add_terms)                                 \
      } else {                                                                            \
        SUM_BLOCK(order, run, false, otherwise, add_terms)                                \
      }                                                                                   \
      if (WALK_IS_ONE_BLOCK) {                                                            \
        FOR_EACH_SUM(count) totals[i].sum = terms[i];                                     \
        break;                                                                            \
      }                                                                                   \
      FOR_EACH_SUM(count) ADD_COMPENSATED(Reals, totals[i], terms[i]);                    \
    }                                                                                     \
    FOR_EACH_SUM(count)(sums)[i] = joined(order, totals[i].sum, false);                   \
  } while (0)

// Sums are of the values' distances from a center, at a scale at which nothing overflows. That is a
// power of two, so a distance is exact but for one rounding.
typedef struct {
  Estimate scale;
  Estimate center;  // Scaled.
} Frame;

#define IN_FRAME(frame, value) ((value) * (frame).scale - (frame).center)

#define UNIT_EXPONENT ((Key)1 << (REAL_DIGITS - 1))
#define EXPONENT_OF_TWO ((Key)1 << (REAL_BITS - 2))

// Of a normal power of two, whose inverse is normal too. A device may divide less exactly.
INLINE Estimate inverse_of(Estimate power) {
  const OF_ESTIMATES(KEY) bits = JOIN(as_, OF_ESTIMATES(KEY))(power);
  return JOIN(as_, OF_ESTIMATES(REAL))(2 * (EXPONENT_OF_TWO - UNIT_EXPONENT) - bits);
}

// The power of two that brings a size near 1.
INLINE Estimate scale_of(Estimate size) {
  const Key largest = 2 * EXPONENT_OF_TWO - 3 * UNIT_EXPONENT;
  const OF_ESTIMATES(KEY) exponent = JOIN(as_, OF_ESTIMATES(KEY))(fabs(size)) & -UNIT_EXPONENT;
  const OF_ESTIMATES(KEY) normal = AT_LEAST(exponent, (OF_ESTIMATES(KEY))UNIT_EXPONENT);
  return inverse_of(JOIN(as_, OF_ESTIMATES(REAL))(AT_MOST(normal, (OF_ESTIMATES(KEY))largest)));
}

INLINE Frame frame_about(Estimate center, Estimate scale) {
  const Frame frame = {scale, center * scale};
  return frame;
}

INLINE Estimate value_from(Frame frame, Estimate distance) {
  return (frame.center + distance) * inverse_of(frame.scale);
}

#endif
