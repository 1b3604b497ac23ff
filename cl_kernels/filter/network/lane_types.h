// What the kernels that work in a CPU's lanes share with their networks.
#ifndef FILTER_NETWORK_LANE_TYPES_H
#define FILTER_NETWORK_LANE_TYPES_H

#include "filter/signal.h"

// Unlike fmin and fmax, these are one instruction each. NaNs are dealt with apart.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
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
#define RESULT(results, index, value) results[index] = (value)
#define DECLARE_SAMPLES(name, count) const Reals* name
#define READ_SAMPLES(name, samples, first, offset, count) name = samples.values + (first) + (offset)

#endif
