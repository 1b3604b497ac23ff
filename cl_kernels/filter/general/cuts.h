// A window's cuts are its lowest and its highest kept value. They are all that a quantile needs.
#ifndef FILTER_GENERAL_CUTS_H
#define FILTER_GENERAL_CUTS_H

#include "common/share.h"
#include "filter/general/keys.h"
#include "filter/kept.h"
#include "filter/signal.h"

// The twin of `KernelStatistic` in lib/filter/general/stream.hpp.
enum { QUANTILE, TRIMMED_MEAN, RANK_MEAN };

typedef struct {
  ulong proportion;  // The bits of the quantile or the trim, as a double.
  int kind;
  uint first_rank;  // These two are for RANK_MEAN.
  uint kept_ranks;
  uint least_count;  // A window of fewer values gives NaN.
  int omit_nan;
  int unused;
} Statistic;

// One more value in a window raises each rank by 0 or 1, even where the window's result is NaN.
// Both the CPU's cursors and the sums rely on that. An empty window has ranks 0 and 0.
typedef struct {
  uint count;
  uint low;
  uint high;
  REAL weight;  // Of the high cut, in a quantile.
} CutRanks;

// The cuts of an empty window are equal, or NaN.
typedef struct __attribute__((aligned(REAL_BITS == 32 ? 16 : 8))) {
  REAL low;
  REAL high;
  uint count;
  uint low_rank;
} Cuts;

// How many values a mean keeps.
INLINE uint kept_count(Statistic statistic, uint count, uint low_rank) {
  return statistic.kind == RANK_MEAN ? min(statistic.kept_ranks, count) : count - 2 * low_rank;
}

INLINE CutRanks cut_ranks(Statistic statistic, uint count) {
  CutRanks ranks = {count, 0, 0, 0};
  if (count == 0) return ranks;
  const Share share = share_of(statistic.proportion, count - (statistic.kind == QUANTILE));
  ranks.low = statistic.kind == RANK_MEAN
                  ? min(statistic.first_rank, sub_sat(count, statistic.kept_ranks))
                  : (uint)share.whole;
  ranks.high = statistic.kind == QUANTILE ? ranks.low + (share.fraction != 0)
                                          : ranks.low + kept_count(statistic, count, ranks.low) - 1;
  ranks.weight = (REAL)share.fraction * 0x1p-64f;
  return ranks;
}

INLINE REAL clamped(REAL value, REAL low, REAL high) {
  const REAL raised = AT_LEAST(value, low);
  return AT_MOST(raised, high);
}

INLINE REAL larger_magnitude(Cuts cuts) { return AT_LEAST(-cuts.low, cuts.high); }

// Whether the cuts alone decide the result: they are equal, or one is infinite.
INLINE bool is_decided(Cuts cuts) {
  return !(cuts.low < cuts.high) || larger_magnitude(cuts) > REAL_MAX;
}

INLINE REAL decided_result(Cuts cuts) {
  return cuts.low < cuts.high ? cuts.low + cuts.high : cuts.low;
}

// Rounding must not take a result past the cuts, or past the largest number.
INLINE REAL quantile_of(Cuts cuts, REAL weight) {
  if (is_decided(cuts)) return decided_result(cuts);
  return clamped(cuts.low * (1 - weight) + cuts.high * weight, cuts.low, cuts.high);
}

#endif
