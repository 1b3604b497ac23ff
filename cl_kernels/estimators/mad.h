// The median absolute deviation. Its second result is the median.
#ifndef ESTIMATORS_MAD_H
#define ESTIMATORS_MAD_H

#include "estimators/order.h"

INLINE void estimate_mad(Order* order, Statistic statistic, Estimate* results) {
  results[1] = median_in(order);
  results[0] = median_deviation_in(order, results[1]);
}

#endif
