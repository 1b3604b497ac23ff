// The mean of what is left when a share of the values is dropped at each end.
#ifndef ESTIMATORS_TRIMMED_MEAN_H
#define ESTIMATORS_TRIMMED_MEAN_H

#include "estimators/order.h"

INLINE void estimate_trimmed_mean(Order* order, Statistic statistic, Estimate* results) {
  results[0] = trimmed_mean_in(order, statistic.proportion);
}

#endif
