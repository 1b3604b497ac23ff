// What tree.h needs to run in a CPU's lanes.
#ifndef FILTER_NETWORK_IN_LANES_H
#define FILTER_NETWORK_IN_LANES_H

#include "filter/lanes/job.h"

#if FAMILY > LEAF
#define NETWORK NOINLINE
#else
#define NETWORK INLINE
#endif

typedef struct {
  const Reals* values;
  int window;
} Samples;
typedef Reals* Results;

INLINE void store_leaf(Results results, int first, const Reals* values) {
#pragma unroll
  for (int i = 0; i < LEAF; ++i) results[first + i] = values[i];
}

#define DECLARE_SAMPLES(name, count) const Reals* name
#define READ_SAMPLES(name, samples, first, offset, count) name = samples.values + (first) + (offset)

#endif
