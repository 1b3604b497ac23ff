// The MAD of a complete window that is sorted, in each lane and with no branch. The including file
// defines MIN and MAX.
#ifndef FILTER_SORTED_MAD_H
#define FILTER_SORTED_MAD_H

#include "filter/kept.h"

// The values nearest to the median are neighbours, so this is the reach of the tightest run.
INLINE Reals ranked_deviation(const Reals* sorted, Reals median, int rank) {
  Reals least = INFINITY;
#pragma unroll 17
  for (int first = 0; first < WINDOW - rank; ++first) {
    const Reals below = median - sorted[first], above = sorted[first + rank] - median;
    const Reals reach = MAX(below, above);
    least = MIN(reach, least);
  }
  return least;
}

INLINE Reals mad_of_sorted(const Reals* sorted) {
  const int low = (WINDOW - 1) / 2, high = WINDOW / 2;
  const Reals median = low == high ? sorted[low] : INTERPOLATED(sorted[low], sorted[high], 0.5f);
  Reals mad = ranked_deviation(sorted, median, low);
  if (low != high) {
    const Reals next = ranked_deviation(sorted, median, high);
    mad = INTERPOLATED(mad, next, 0.5f);
  }
  // An infinite median deviates from its own infinity by NaN, and from all else by infinity.
  const Reals unbounded = sorted[0] == sorted[WINDOW - 1] ? (Reals)NAN : fabs(median);
  return fabs(median) < INFINITY ? fabs(mad) : OMITS_NAN ? unbounded : (Reals)NAN;
}

#endif
