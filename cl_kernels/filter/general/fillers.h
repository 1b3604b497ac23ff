// Lets a network for complete windows find the quantiles of windows with gaps.
//
// Each missing sample becomes a filler: -infinity for a share q of them, evenly spread, and else
// +infinity. A window with L low fillers then has its real rank r at L + r. Whatever is missing,
// the ranks of its quantile stay within a few of a complete window's.
#ifndef FILTER_GENERAL_FILLERS_H
#define FILTER_GENERAL_FILLERS_H

#include "common/statistic.h"
#include "filter/lanes/job.h"

// How far a wanted rank can lie from the lower rank of a complete window, with rounding.
#define FILLED_RANKS_BELOW 2
#define FILLED_RANKS_ABOVE 3

// Two bits for each position: whether it holds a filler, and whether a low one.
#define MARKS_A_WORD 16
#define FILLER 1
#define LOW_FILLER 2
#define TO_INTS JOIN(convert_, IN_LANES(int))
#define TO_REALS JOIN(convert_, IN_LANES(REAL))

typedef struct {
  Keys marks[TILE_VECTORS / MARKS_A_WORD + 1];
  Needs needs;
  // Of the next window, without its last sample.
  Reals values;
  Reals low_fillers;
  // Unless the quantile times a count is exact in a Real, these tables hold each count's ranks.
  Real quantile;
  bool is_exact;
  ushort low_ranks[WIDEST_LOOPED_WINDOW + 1];
  Real weights[WIDEST_LOOPED_WINDOW + 1];
} Fillers;

// A mean of two ranks is an interpolation too.
INLINE Real weight_between(Ranks ranks) {
  return ranks.high > ranks.low && ranks.fraction == 0 ? 0.5f : weight_of(ranks);
}

// 1 where the position has the mark, else 0.
INLINE Reals marked(const Fillers* fillers, uint position, Key mark) {
  const Key bit = mark << (position % MARKS_A_WORD * 2);
  return (fillers->marks[position / MARKS_A_WORD] & bit) != 0 ? (Reals)1 : (Reals)0;
}

INLINE void tabulate_ranks(Fillers* fillers, const Job* job) {
  // A multiple of 2^-12, times a count under 2^11, has at most 23 bits.
  const Share share = share_of(job->statistic.proportion, 1 << 12);
  fillers->quantile = ((Real)share.whole + (Real)share.fraction * 0x1p-64f) * 0x1p-12f;
  fillers->is_exact = share.fraction == 0 && job->statistic.kind == QUANTILE;
  if (fillers->is_exact) return;
  for (int count = job->bundling.has_gaps ? 0 : job->sliding.window; count <= job->sliding.window;
       ++count) {
    const Ranks ranks = ranks_of(job->statistic, count);
    fillers->low_ranks[count] = ranks.low;
    fillers->weights[count] = weight_between(ranks);
  }
}

NOINLINE void fill_gaps(Fillers* fillers, Reals* bundle, const Job* job, const Octet* octets) {
  tabulate_ranks(fillers, job);
  const Real quantile = fillers->quantile;
  Reals owed = 0;  // The part of a low filler that is due.
  Keys word = 0;
  for (uint position = 0; position < job->bundling.pitch; ++position) {
    const Reals sample = bundle[position];
    const uint shift = position % MARKS_A_WORD * 2;
    owed = sample != sample ? owed + quantile : owed;
    word = (shift == 0 ? (Keys)0 : word) | (sample != sample ? (Keys)FILLER << shift : (Keys)0) |
           (owed >= 1 ? (Keys)LOW_FILLER << shift : (Keys)0);
    fillers->marks[position / MARKS_A_WORD] = word;
    bundle[position] = owed >= 1 ? (Reals)-INFINITY : MIN(sample, (Reals)INFINITY);
    owed = owed >= 1 ? owed - 1 : owed;
  }
  fillers->needs = needs_of(job, octets);
  fillers->values = job->sliding.window - 1;
  fillers->low_fillers = 0;
  for (int position = 0; position < job->sliding.window - 1; ++position) {
    fillers->values -= marked(fillers, position, FILLER);
    fillers->low_fillers += marked(fillers, position, LOW_FILLER);
  }
}

// Sets each window's lower rank, or NaN if it has no result, and the weight of the next rank.
// Returns the lowest and the highest rank that any needs. Calls go in order.
NOINLINE int2 find_ranks(Fillers* fillers, int window, int first, int windows, Reals* ranks,
                         Reals* weights) {
  const Needs needs = fillers->needs;
  Reals values = fillers->values, low_fillers = fillers->low_fillers;
  LANES_OF(REAL) lowest = {(Reals)window}, highest = {(Reals)-1};
  for (int i = 0; i < windows; ++i) {
    values += 1 - marked(fillers, first + i + window - 1, FILLER);
    low_fillers += marked(fillers, first + i + window - 1, LOW_FILLER);
    const Reals needed = values_needed(&needs, first + i);
    Reals rank;
    if (fillers->is_exact) {
      const Reals place = (values - 1) * fillers->quantile;
      rank = TO_REALS(TO_INTS(place));
      weights[i] = place - rank;
    } else {
      const LANES_OF(int) counts = {TO_INTS(values >= needed ? values : (Reals)window)};
      LANES_OF(REAL) low, weight;
      for (int lane = 0; lane < LANES; ++lane) {
        low.lane[lane] = fillers->low_ranks[counts.lane[lane]];
        weight.lane[lane] = fillers->weights[counts.lane[lane]];
      }
      rank = low.all;
      weights[i] = weight.all;
    }
    rank = values >= needed ? rank + low_fillers : (Reals)NAN;
    ranks[i] = rank;
    lowest.all = MIN(rank, lowest.all);
    rank = weights[i] > 0 ? rank + 1 : rank;
    highest.all = MAX(rank, highest.all);
    values -= 1 - marked(fillers, first + i, FILLER);
    low_fillers -= marked(fillers, first + i, LOW_FILLER);
  }
  fillers->values = values;
  fillers->low_fillers = low_fillers;
  int2 range = (int2)(window, -1);
  for (int lane = 0; lane < LANES; ++lane) {
    range = (int2)(min(range.x, (int)lowest.lane[lane]), max(range.y, (int)highest.lane[lane]));
  }
  return range;
}

#endif
