// What the kernels that work in a CPU's lanes share with their networks.
#ifndef FILTER_NETWORK_LANE_TYPES_H
#define FILTER_NETWORK_LANE_TYPES_H

#include "filter/signal.h"

#define VALUE JOIN(REAL, LANES)
// Unlike fmin and fmax, these are one instruction each. NaNs are dealt with apart.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#if GROUP > LEAF
#define NETWORK static __attribute__((noinline))
#else
#define NETWORK INLINE
#endif

typedef struct {
  long stretches;     // In a signal.
  int stretch;        // Outputs in a stretch.
  int strips;         // For one work-item.
  int pitch;          // Vectors from one strip to the next.
  int interleaved;    // Adjacent lanes take adjacent signals.
  int group;          // Windows that share a core.
  int rank;           // These two are for a kernel that is not compiled for its statistic.
  ulong weight_bits;  // Of the next rank, as a REAL.
} Lanes;

typedef struct {
  const VALUE* values;
  int window;
} Samples;
typedef VALUE* Results;
#define RESULT(results, index, value) results[index] = (value)
#define DECLARE_SAMPLES(name, count) const VALUE* name
#define READ_SAMPLES(name, samples, first, offset, count) name = samples.values + (first) + (offset)

#endif
