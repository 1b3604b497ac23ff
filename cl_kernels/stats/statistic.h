// What the variants of stats share: from a row's count to its two cut ranks, and from the keys at
// those ranks to the result. A MAD is two medians: the second is of the deviations from the first.
#ifndef STATS_STATISTIC_H
#define STATS_STATISTIC_H

#include "common/share.h"
#include "stats/keys.h"

// The twins of these are in lib/stats/job.hpp.
enum { QUANTILE, TRIMMED_MEAN, MAD };
typedef struct {
  ulong proportion;  // The bits of a double: the quantile, or the trim.
  int kind;
  int omits_nan;
} Statistic;

// The lowest and the highest rank that a result depends on.
typedef struct {
  ulong low;
  ulong high;
  Real weight;  // Of the higher rank, in a quantile.
  int exists;   // Else the result is NaN, and both ranks are 0.
} Ranks;

// For a row of `length` values, of which `count` are not NaN.
INLINE Ranks ranks_of(Statistic statistic, ulong count, ulong length) {
  const int exists = (count > 0) & (statistic.omits_nan | (count == length));
  const ulong last = (count - 1) * exists;
  const int trims = statistic.kind == TRIMMED_MEAN;
  const Share cut = share_of(statistic.proportion, last + trims);
  const Ranks ranks = {cut.whole, trims ? last - cut.whole : cut.whole + (cut.fraction != 0),
                       (Real)cut.fraction * 0x1p-64f, exists};
  return ranks;
}

// Keeps a rounded mean between its cuts, and gives the results that the cuts alone decide.
INLINE Real settled(Real mean, Ranks ranks, KeyPair cuts) {
  const Real low = value_of(cuts.x);
  const Real high = value_of(cuts.y);
  const Real bounded = mean < low ? low : mean > high ? high : mean;
  const Real mixed = low == -INFINITY || high == INFINITY ? low + high : bounded;
  return !ranks.exists ? NAN : ranks.low == ranks.high || cuts.x == cuts.y ? low : mixed;
}

INLINE Real quantile_of(Ranks ranks, KeyPair cuts) {
  const Real mean = value_of(cuts.x) * (1 - ranks.weight) + value_of(cuts.y) * ranks.weight;
  return settled(mean, ranks, cuts);
}

#endif
