// What an estimator may ask of a *source of order*, which holds the values of a row or a window.
// stats/questions.h, filter/general/answers.h and sorted/order.h are such sources. Those that can
// also go through their values have sums.h.
//
// An estimator is a function of its answers alone. It always asks the questions that its row in
// lib/runtime/estimators.cpp lists, whatever the answers are: work-items share barriers, lanes
// share branches, and stats runs it again for each question. So it chooses with ?: and not with if.
#ifndef ESTIMATORS_ORDER_H
#define ESTIMATORS_ORDER_H

#include "common/statistic.h"

typedef struct Order Order;

// With ESTIMATES_IN_LANES, a source holds a row in each lane. A Position is a count or a position
// that all lanes share, and a Rank is each lane's own. A Truth is what comparing Estimates or Ranks
// gives.
#ifndef POSITION
#define POSITION int
#endif
typedef POSITION Position;
#ifdef ESTIMATES_IN_LANES
#define OF_ESTIMATES(type) IN_LANES(type)
#define RANK SIGNED_KEY
#else
#define OF_ESTIMATES(type) type
#define RANK POSITION
#endif
typedef OF_ESTIMATES(REAL) Estimate;
typedef OF_ESTIMATES(RANK) Rank;
typedef Rank Truth;
#define TO_ESTIMATE JOIN(convert_, OF_ESTIMATES(REAL))

// Only with clang's own reduction does a comparison's mask go straight to a branch.
#if defined(ESTIMATES_IN_LANES) && defined(__has_builtin)
#if __has_builtin(__builtin_reduce_or)
#define ANY_LANE(truth) (__builtin_reduce_or(truth) < 0)
#endif
#endif

INLINE bool any_lane(Truth truth) {
#if defined(ANY_LANE)
  return ANY_LANE(truth);
#elif defined(ESTIMATES_IN_LANES)
  return FOLD_LANES(|, truth) != 0;
#else
  return truth != 0;
#endif
}

// The source applies the rule for NaN. A proportion is the bits of a double, as in Statistic.
INLINE Estimate median_in(Order* order);
INLINE Estimate quantile_in(Order* order, ulong proportion, int method);
// This may be asked once.
INLINE Estimate trimmed_mean_in(Order* order, ulong proportion);
// The median of the distances from `median`. Unless the source has sums, it is the last question,
// since the distances may take the place of the values.
INLINE Estimate median_deviation_in(Order* order, Estimate median);

// Where a window's own sample stands among its values. Both are NaN for a NaN.
typedef struct {
  Estimate below;
  Estimate tied;  // With the sample itself, even if the window doesn't hold it.
} Standing;

// Only sources that define HAS_OWN_SAMPLE answer this.
INLINE Standing standing_in(Order* order);

#endif
