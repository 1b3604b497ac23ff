// Gaps in a bundle: marks them, puts fillers in their place, and finds the rank of each window's
// quantile or cut. See Filling in filter/arguments.h.
#ifndef FILTER_LANES_FILLERS_H
#define FILTER_LANES_FILLERS_H

#include "filter/kept.h"
#include "filter/lanes/job.h"

// Two bits for each position: whether it holds a filler, and whether a low one.
#define MARKS_A_WORD 16
#define FILLER 1
#define LOW_FILLER 2
#define TO_INTS JOIN(convert_, IN_LANES(int))

typedef struct {
  Reals values;
  Reals low_fillers;
} Counts;

typedef struct {
  Keys marks[TILE_VECTORS / MARKS_A_WORD + 1];
  LaneNeeds needs;
  Counts open;  // Of the next window, without its last sample.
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

INLINE Real low_share_of(Filling filling) {
  return (Real)filling.low_share * ((Real)1 / (1 << SHARE_BITS));
}

// For find_ranks and trimmed_of.
NOINLINE void prepare_ranks(Fillers* fillers, const Job* job, int plane) {
  const Plane own = job->bundling.planes.plane[plane];
  fillers->low_share = low_share_of(own.filling);
  fillers->is_exact = own.filling.is_exact;
  Statistic statistic = job->statistic;
  statistic.proportion = own.proportion;
  for (int count = job->bundling.has_gaps ? 0 : job->sliding.window;
       !fillers->is_exact && count <= job->sliding.window; ++count) {
    const Ranks ranks = ranks_of(statistic, count);
    fillers->low_ranks[count] = ranks.low;
    fillers->weights[count] = weight_between(ranks);
  }
}

NOINLINE void fill_gaps(Fillers* fillers, Reals* bundle, const Job* job, const Octet* octets,
                        int plane) {
  const Real low_share = low_share_of(job->bundling.planes.plane[plane].filling);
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
  Counts open = {(Reals)(job->sliding.window - 1), (Reals)0};
  for (int position = 0; position < job->sliding.window - 1; ++position) {
    open.values -= marked(fillers, position, FILLER);
    open.low_fillers += marked(fillers, position, LOW_FILLER);
  }
  fillers->open = open;
}

// Of the window at `first`. Calls go in order, with a copy of `fillers->open` or with that itself.
INLINE Counts count_window(const Fillers* fillers, Counts* open, int first, int window) {
  const Counts own = {open->values + (1 - marked(fillers, first + window - 1, FILLER)),
                      open->low_fillers + marked(fillers, first + window - 1, LOW_FILLER)};
  open->values = own.values - (1 - marked(fillers, first, FILLER));
  open->low_fillers = own.low_fillers - marked(fillers, first, LOW_FILLER);
  return own;
}

// The least and the greatest of all lanes' ranks.
INLINE int2 range_of(Reals lowest, Reals highest) {
  const LANES_OF(REAL) low = {lowest}, high = {highest};
  int2 range = (int2)(INT_MAX, -1);
  for (int lane = 0; lane < LANES; ++lane)
    range = (int2)(min(range.x, (int)low.lane[lane]), max(range.y, (int)high.lane[lane]));
  return range;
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
  Counts open = fillers->open;
  Reals lowest = window, highest = -1;
  for (int i = 0; i < windows; ++i) {
    const Counts own = count_window(fillers, &open, first + i, window);
    const Reals values = own.values;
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
    rank = values >= needed ? rank + own.low_fillers : (Reals)NAN;
    ranks[i] = rank;
    lowest = AT_MOST(lowest, rank);
    rank = weights[i] > 0 ? rank + 1 : rank;
    highest = AT_LEAST(highest, rank);
  }
  fillers->open = open;
  return range_of(lowest, highest);
}

// How many of so many values a trimmed mean drops at each end.
INLINE Reals trimmed_of(const Fillers* fillers, Reals values) {
  if (fillers->is_exact) return TO_REALS(TO_INTS(values * fillers->low_share));
  const LANES_OF(int) counts = {TO_INTS(values)};
  LANES_OF(int) trimmed;
  for (int lane = 0; lane < LANES; ++lane)
    trimmed.lane[lane] = fillers->low_ranks[counts.lane[lane]];
  return TO_REALS(trimmed.all);
}

INLINE Reals without_fillers(Reals value, const Fillers* fillers, int position) {
  return marked(fillers, position, FILLER) > 0 ? (Reals)NAN : value;
}

// Stores the statistics of the windows from `first` on, or their residuals. `fillers` is null for a
// bundle that has none, and `plane` may be the bundle itself.
INLINE void store_results(const Reals* bundle, const Job* job, const Fillers* fillers, int first,
                          int windows, const Reals* statistics, Reals* plane) {
  if (!job->sliding.residual) {
    for (int i = 0; i < windows; ++i) plane[first + i] = statistics[i];
    return;
  }
  for (int i = 0; i < windows; ++i) {
    const int own = first + i + job->sliding.before;
    const Reals residual = bundle[own] - statistics[i];
    plane[first + i] = fillers ? without_fillers(residual, fillers, own) : residual;
  }
}

#endif
