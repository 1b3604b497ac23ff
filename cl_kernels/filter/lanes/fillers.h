// Gaps in a bundle: marks them, puts fillers in their place, and finds the rank of each window's
// quantile. See Filling in filter/arguments.h.
#ifndef FILTER_LANES_FILLERS_H
#define FILTER_LANES_FILLERS_H

#include "filter/kept.h"
#include "filter/lanes/job.h"

// Two bits for each position: whether it holds a filler, and whether a low one.
#define MARKS_A_WORD 16
#define FILLER 1
#define LOW_FILLER 2
#define TO_INTS JOIN(convert_, IN_LANES(int))
#define TO_REALS JOIN(convert_, IN_LANES(REAL))

typedef struct {
  Keys marks[TILE_VECTORS / MARKS_A_WORD + 1];
  LaneNeeds needs;
  // Of the next window, without its last sample.
  Reals values;
  Reals low_fillers;
  Real low_share;
  bool is_exact;  // Else these tables hold each count's ranks.
  ushort low_ranks[WIDEST_LOOPED_WINDOW + 1];
  Real weights[WIDEST_LOOPED_WINDOW + 1];
} Fillers;

// 1 where the position has the mark, else 0.
INLINE Reals marked(const Fillers* fillers, uint position, Key mark) {
  const Key bit = mark << (position % MARKS_A_WORD * 2);
  return (fillers->marks[position / MARKS_A_WORD] & bit) != 0 ? (Reals)1 : (Reals)0;
}

INLINE void tabulate_ranks(Fillers* fillers, const Job* job, int plane) {
  Statistic statistic = job->statistic;
  statistic.proportion = job->bundling.planes.plane[plane].proportion;
  for (int count = job->bundling.has_gaps ? 0 : job->sliding.window; count <= job->sliding.window;
       ++count) {
    const Ranks ranks = ranks_of(statistic, count);
    fillers->low_ranks[count] = ranks.low;
    fillers->weights[count] = weight_between(ranks);
  }
}

NOINLINE void fill_gaps(Fillers* fillers, Reals* bundle, const Job* job, const Octet* octets,
                        int plane) {
  const Filling filling = job->bundling.planes.plane[plane].filling;
  const Real low_share = (Real)filling.low_share * ((Real)1 / (1 << SHARE_BITS));
  fillers->low_share = low_share;
  fillers->is_exact = filling.is_exact;
  if (!fillers->is_exact) tabulate_ranks(fillers, job, plane);
  Reals owed = 0;  // The part of a low filler that is due.
  Keys word = 0;
  for (uint position = 0; position < job->bundling.length; ++position) {
    const Reals sample = bundle[position];
    const uint shift = position % MARKS_A_WORD * 2;
    owed = sample != sample ? owed + low_share : owed;
    word = (shift == 0 ? (Keys)0 : word) | (sample != sample ? (Keys)FILLER << shift : (Keys)0) |
           (owed >= 1 ? (Keys)LOW_FILLER << shift : (Keys)0);
    fillers->marks[position / MARKS_A_WORD] = word;
    bundle[position] = owed >= 1 ? (Reals)-INFINITY : AT_MOST((Reals)INFINITY, sample);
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

INLINE void restore_gaps(const Fillers* fillers, Reals* bundle, const Job* job) {
  for (uint position = 0; position < job->bundling.length; ++position)
    bundle[position] = marked(fillers, position, FILLER) > 0 ? (Reals)NAN : bundle[position];
}

// Sets each window's lower rank, or NaN if it has no result, and the weight of the next rank.
// Returns the lowest and the highest rank that any needs. Calls go in order.
NOINLINE int2 find_ranks(Fillers* fillers, int window, int first, int windows, Reals* ranks,
                         Reals* weights) {
  const LaneNeeds needs = fillers->needs;
  Reals values = fillers->values, low_fillers = fillers->low_fillers;
  LANES_OF(REAL) lowest = {(Reals)window}, highest = {(Reals)-1};
  for (int i = 0; i < windows; ++i) {
    values += 1 - marked(fillers, first + i + window - 1, FILLER);
    low_fillers += marked(fillers, first + i + window - 1, LOW_FILLER);
    const Reals needed = values_needed_in_lanes(&needs, first + i);
    Reals rank;
    if (fillers->is_exact) {
      const Reals place = (values - 1) * fillers->low_share;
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
    lowest.all = AT_MOST(lowest.all, rank);
    rank = weights[i] > 0 ? rank + 1 : rank;
    highest.all = AT_LEAST(highest.all, rank);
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

INLINE Reals without_fillers(Reals residual, const Fillers* fillers, int position) {
  return marked(fillers, position, FILLER) > 0 ? (Reals)NAN : residual;
}

#endif
