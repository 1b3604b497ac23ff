// What the filter's generated networks need to run in a GPU's registers.
#ifndef FILTER_NETWORK_IN_REGISTERS_H
#define FILTER_NETWORK_IN_REGISTERS_H

#include "common/registers.h"

// Registers have no run-time index, so the halves change places after each turn.
#define SORT_HALVES(sort, half_count, count, samples, halves)     \
  UNROLLED for (int i = 0; i < 2 * (half_count); ++i) halves[i] = \
      i < (count) ? samples[i] : INFINITY;                        \
  _Pragma("unroll 1") for (int side = 0; side < 2; ++side) {      \
    Real sorted[half_count];                                      \
    sort(halves, sorted);                                         \
    UNROLLED for (int i = 0; i < (half_count); ++i) {             \
      halves[i] = halves[(half_count) + i];                       \
      halves[(half_count) + i] = sorted[i];                       \
    }                                                             \
  }

#endif
