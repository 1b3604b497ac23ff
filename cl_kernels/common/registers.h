// What code needs that keeps its arrays in a GPU's registers.
#ifndef COMMON_REGISTERS_H
#define COMMON_REGISTERS_H

#include "common/keys.h"
#include "common/second_pipe.h"

// The MIN and MAX of common/minima.h, in the forms that are fastest here.
#if REAL_BITS == 32
#define MIN fmin
#define MAX fmax
#else
// Few GPUs have one instruction for these, and this way the two share their comparison.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) < (b) ? (b) : (a))
#endif

// The MAX of comparator `number`, whose MIN is `least`.
#define MAX_BESIDE(number, a, b, least)                                                        \
  (TAKES_SECOND_PIPE(number) ? real_of(THE_OTHER(Key, bits_of(a), bits_of(b), bits_of(least))) \
                             : MAX(a, b))

// See Quirks::slow_on_long_blocks.
#if SHORT_BLOCKS
#define NETWORK NOINLINE
#else
#define NETWORK INLINE
#endif

#endif
