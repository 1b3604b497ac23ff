// The MAD of a complete window that is sorted, in each lane and with no branch.
#ifndef FILTER_SORTED_MAD_H
#define FILTER_SORTED_MAD_H

#include "common/statistic.h"
#ifndef COMMON_REGISTERS_H  // That has its own.
#include "common/minima.h"
#endif

// The values nearest to the median are neighbours, so this is the reach of the tightest run.
INLINE Reals ranked_deviation(const Reals* sorted, int window, Reals median, int rank) {
  Reals least = INFINITY;
  // A GPU's registers take no run-time index.
#if LANES == 1
#pragma unroll 17
#endif
  for (int first = 0; first < window - rank; ++first) {
    const Reals below = median - sorted[first], above = sorted[first + rank] - median;
    const Reals reach = MAX(below, above);
    least = MIN(reach, least);
  }
  return least;
}

INLINE Reals mad_of_sorted(const Reals* sorted, int window, bool omits_nan) {
  const int low = (window - 1) / 2, high = window / 2;
  const Reals median = low == high ? sorted[low] : INTERPOLATED(sorted[low], sorted[high], 0.5f);
  Reals mad = ranked_deviation(sorted, window, median, low);
  if (low != high) {
    const Reals next = ranked_deviation(sorted, window, median, high);
    mad = INTERPOLATED(mad, next, 0.5f);
  }
  return MAD_ABOUT(Reals, median, mad, sorted[0], sorted[window - 1], omits_nan);
}

#endif
