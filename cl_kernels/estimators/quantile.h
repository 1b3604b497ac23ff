// A quantile. The host gives the median as one.
#ifndef ESTIMATORS_QUANTILE_H
#define ESTIMATORS_QUANTILE_H

#include "estimators/order.h"

INLINE void estimate_quantile(Order* order, Statistic statistic, Estimate* results) {
  results[0] = quantile_in(order, statistic.proportion, statistic.method);
}

#endif
