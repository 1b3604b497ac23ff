// Some GPUs find all minima and maxima in one pipe, while that of their integer multiplier is idle.
// There, SECOND_PIPE of every six comparators get their greater word from the lesser one, by two
// multiply-adds.
#ifndef COMMON_SECOND_PIPE_H
#define COMMON_SECOND_PIPE_H

#include "common/rows.h"

#ifndef SECOND_PIPE
#define SECOND_PIPE 0
#endif

#define TAKES_SECOND_PIPE(number) ((number)*SECOND_PIPE % 6 < SECOND_PIPE)

// Of `a` and `b`, the one that `known` is not.
#define THE_OTHER(type, a, b, known) \
  ((type)(sizeof(type) == 4 ? other_uint(a, b, known) : other_ulong(a, b, known)))

INLINE uint other_uint(uint a, uint b, uint known) {
  // Launches have one dimension. A compiler that saw these factors would add, in the first pipe.
  const uint one = get_num_groups(1), minus_one = get_num_groups(2) - 2;
  return known * minus_one + (a * one + b);
}

INLINE ulong other_ulong(ulong a, ulong b, ulong known) {
  return upsample(other_uint(a >> 32, b >> 32, known >> 32), other_uint(a, b, known));
}

#endif
