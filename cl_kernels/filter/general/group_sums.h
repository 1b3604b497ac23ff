// What the work-items of a GPU's work-group do together for the sums of kept_sum.h. Both functions
// hold barriers.
#ifndef FILTER_GENERAL_GROUP_SUMS_H
#define FILTER_GENERAL_GROUP_SUMS_H

#include "filter/general/kept_sum.h"
#define SCAN_TYPE Sum
#include "common/scan.h"

typedef struct {
  Sum scan[SCAN_SLOTS(GROUP_SIZE)];
  uint largest;
} GroupSums;

INLINE Sum sum_of_earlier(Sum own, SHARED GroupSums* scratch, Sum* total) {
  return JOIN(group_scan_, Sum)(own, GROUP_SIZE, scratch->scan, total);
}

// The highest exponent among the work-items' magnitudes, which are negative for none; then 0.
INLINE uint group_exponent(Real magnitude, SHARED GroupSums* scratch) {
  return group_max(magnitude < 0 ? 0 : exponent_of(magnitude), &scratch->largest);
}

#endif
