// From a statistic's kind to its estimator.
#ifndef ESTIMATORS_ESTIMATE_H
#define ESTIMATORS_ESTIMATE_H

#include "estimators/mad.h"
#include "estimators/quantile.h"
#include "estimators/trimmed_mean.h"
#ifdef HAS_SUMS
#include "estimators/biweight.h"
#endif
#ifdef HAS_OWN_SAMPLE
#include "estimators/own_rank.h"
#endif

// A program that is built for one kind compiles no other estimator.
#ifndef STATISTIC_KIND
#define STATISTIC_KIND statistic.kind
#endif

// Sets all MOST_RESULTS of `results`; those that no estimator gives are NaN.
INLINE void estimate(Order* order, Statistic statistic, Estimate* results) {
#pragma unroll
  for (int i = 0; i < MOST_RESULTS; ++i) results[i] = (Estimate)NAN;
  switch (STATISTIC_KIND) {
    case QUANTILE: estimate_quantile(order, statistic, results); break;
    case TRIMMED_MEAN: estimate_trimmed_mean(order, statistic, results); break;
    case MAD: estimate_mad(order, statistic, results); break;
#ifdef HAS_SUMS
    case BIWEIGHT: estimate_biweight(order, statistic, results); break;
#endif
#ifdef HAS_OWN_SAMPLE
    case OWN_RANK: estimate_own_rank(order, statistic, results); break;
#endif
  }
}

#endif
