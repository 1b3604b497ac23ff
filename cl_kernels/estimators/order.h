// What an estimator may ask of a *source of order*, which holds the values of a row or a window.
// filter/general/answers.h and stats/questions.h are the two sources.
//
// An estimator is a function of its answers alone. It always asks the questions that its row in
// lib/runtime/estimators.cpp lists, whatever the answers are: work-items share barriers, lanes
// share branches, and stats runs it again for each question. So it chooses with ?: and not with if.
#ifndef ESTIMATORS_ORDER_H
#define ESTIMATORS_ORDER_H

#include "common/statistic.h"

typedef struct Order Order;

// With ESTIMATES_IN_LANES, a source holds a row in each lane.
#ifdef ESTIMATES_IN_LANES
typedef Reals Estimate;
#else
typedef Real Estimate;
#endif

// The source applies the rule for NaN. A proportion is the bits of a double, as in Statistic.
INLINE Estimate median_in(Order* order);
INLINE Estimate quantile_in(Order* order, ulong proportion, int method);
// This may be asked once.
INLINE Estimate trimmed_mean_in(Order* order, ulong proportion);
// The median of the distances from `median`. It is the last question, since a source may put the
// distances in place of its values.
INLINE Estimate median_deviation_in(Order* order, Estimate median);

#endif
