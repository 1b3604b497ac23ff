// What `general` makes of a window's cuts, which are all that a quantile needs.
#ifndef FILTER_GENERAL_CUTS_H
#define FILTER_GENERAL_CUTS_H

#include "common/group.h"
#include "common/statistic.h"
#include "filter/signal.h"
// Written in the types above.
#include "filter/general/records.h"

// For the steps of a CPU's work-item: copies of them would only take long to compile.
#if GROUP_SIZE == 1
#define STEP NOINLINE
#else
#define STEP INLINE
#endif

#define IS_BELOW(a, b, with_ties) ((with_ties) ? (a) <= (b) : (a) < (b))

// How many values a mean keeps.
INLINE uint kept_count(Statistic statistic, uint count, uint low_rank) {
  return statistic.kind == RANK_MEAN ? min(statistic.kept_ranks, count) : count - 2 * low_rank;
}

INLINE uint trimmed_above(Statistic statistic, Cuts cuts) {
  return cuts.count - cuts.low_rank - kept_count(statistic, cuts.count, cuts.low_rank);
}

INLINE Real larger_magnitude(Cuts cuts) { return AT_LEAST(-cuts.low, cuts.high); }

// Whether the cuts alone decide the result: they are equal, or one is infinite.
INLINE bool is_decided(Cuts cuts) {
  return !(cuts.low < cuts.high) || larger_magnitude(cuts) > REAL_MAX;
}

INLINE Real window_result(Real mean, Cuts cuts) {
  return cuts.low < cuts.high ? between_cuts(mean, cuts.low, cuts.high) : cuts.low;
}

INLINE Real window_quantile(Cuts cuts, Real weight) {
  return window_result(WEIGHTED(cuts.low, cuts.high, weight), cuts);
}

#endif
