// The rank of a window's own sample, from 1.
#ifndef ESTIMATORS_OWN_RANK_H
#define ESTIMATORS_OWN_RANK_H

#include "estimators/order.h"

INLINE void estimate_own_rank(Order* order, Statistic statistic, Estimate* results) {
  const Standing standing = standing_in(order);
  const Real share_of_ties = statistic.method == TIES_AVERAGE ? 0.5f : statistic.method == TIES_MAX;
  results[0] = standing.below + 1 + share_of_ties * (standing.tied - 1);
}

#endif
