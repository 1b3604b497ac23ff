// What the kernels of the variant "split" hand to each other.
#ifndef STATS_SPLIT_H
#define STATS_SPLIT_H

#include "stats/trimmed_sum.h"

// How rows are cut up among work-groups. The twins of these structs are in lib/stats/split.cpp.
typedef struct {
  long stretch;    // Positions in a work-group's part of a row.
  long stretches;  // Of one row.
  long counters;   // Words in a row's histogram.
  int tile_rows;   // Neighbouring rows that a work-group reads together.
  int carries;     // Counts may pass 32 bits: the second half of a histogram has the upper words.
} Cutting;

// One pass over the rows, which counts bits `shift` to `shift + bits - 1` of the keys.
typedef struct {
  int shift;
  int bits;
  int of_deviations;
} Pass;

// What is known of one row. It starts as zeros.
typedef struct {
  ulong2 ranks;   // Of each cut, among its candidates.
  KeyPair bases;  // Each cut's candidates are the keys from its base to 2^shift further.
  Real center;    // Of a MAD.
  ulong count;    // Keys that are not NaN.
} Progress;

// A histogram has the bins of the lower cut, then those of the higher, then the count of all keys
// that are not NaN. While both cuts have one base, they share the lower one's bins.
INLINE uint numbers_bin(Pass pass) { return 2u << pass.bits; }

#endif
