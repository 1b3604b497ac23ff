// What tree.h needs to run on a tile in a GPU's local memory.
#ifndef FILTER_NETWORK_IN_TILES_H
#define FILTER_NETWORK_IN_TILES_H

#include "filter/network/in_registers.h"
#include "filter/network/segments.h"

typedef local const Real* Samples;
#if INTERLEAVED
typedef global Real* ResultPointer;
#else
typedef local Real* ResultPointer;
#endif
typedef struct {
  ResultPointer values;
  long step;
  int count;
  // For FILLS_GAPS.
  bool has_nan;
  local const Marks* marks;
  int position;  // Of the first window, in the segment.
  Needs needs;
  Statistic statistic;
} Results;
#define RESULT(results, index, value) \
  if (!INTERLEAVED || (index) < results.count) results.values[(index)*results.step] = (value)

INLINE void store_leaf(Results results, int first, const Real* values) {
  ResultPointer target = results.values + first * results.step;
  if (!INTERLEAVED || first + LEAF <= results.count) {
#pragma unroll
    for (int i = 0; i < LEAF; ++i, target += results.step) *target = values[i];
  } else {
#pragma unroll
    for (int i = 0; i < LEAF - 1; ++i, target += results.step) {
      if (first + i < results.count) *target = values[i];
    }
  }
}

#define DECLARE_SAMPLES(name, count) Real name[(count) + 1]
// No padding falls inside a leaf's samples, so they share one computed address.
#define READ_SAMPLES(name, samples, first, offset, count)                                    \
  _Pragma("unroll") for (int i = (offset); i < (offset) + (count); ++i) name[i - (offset)] = \
      (samples + padded((first) + i / LEAF * LEAF))[i % LEAF]

#endif
