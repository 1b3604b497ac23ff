// What the generated networks need to run in a GPU's registers.
#ifndef FILTER_NETWORK_IN_REGISTERS_H
#define FILTER_NETWORK_IN_REGISTERS_H

#include "common/keys.h"

#if REAL_BITS == 32
#define MIN fmin
#define MAX fmax
#else
// Few GPUs have one instruction for these, and this way the two share their comparison.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) < (b) ? (b) : (a))
#endif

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

// See Quirks::slow_on_long_blocks. UNROLLED marks a loop over an array that is kept in registers.
#if SHORT_BLOCKS
#define NETWORK NOINLINE
#define UNROLLED _Pragma("unroll 1")
#else
#define NETWORK INLINE
#define UNROLLED _Pragma("unroll")
#endif

#endif
