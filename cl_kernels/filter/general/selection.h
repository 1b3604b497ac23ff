// Selects ranks of neighbouring windows in a CPU's lanes, with the window and the ranks as
// arguments. It is the network of network/tree.h: once a family's shared samples are ranked, the
// comparators that select one rank depend on neither. So only the sorts, and the halving of
// families larger than FAMILY, run in loops.
#ifndef FILTER_GENERAL_SELECTION_H
#define FILTER_GENERAL_SELECTION_H

#include "filter/network/in_lanes.h"

#define CORE_AT_RUN_TIME
#define WINDOW samples.window
#define KEPT 1
#include "filter/network/tree.h"

INLINE void order(Reals* low, Reals* high) {
  const Reals least = MIN(*low, *high);
  *high = MAX(*low, *high);
  *low = least;
}

#define WORDS_SPACE private
#define LANE_WORDS Reals
#define ORDER_WORDS(low, high) order(&(low), &(high))
#define HELD_LOG2 3
#include "common/lane_bitonic.h"

// Some ranks of the samples that a family shares. Past them lie infinities.
typedef struct {
  const Reals* values;
  int first;
  int count;
} Ranked;

INLINE Reals at_rank(Ranked ranked, int rank) {
  const int index = rank - ranked.first;
  return index < 0 ? -INFINITY : index < ranked.count ? ranked.values[index] : INFINITY;
}

// `sorted` has room for `count` rounded up to a power of two, and for 16 at least.
NOINLINE void sort_samples(const Reals* samples, int count, Reals* sorted) {
  const int padded = max(1 << (32 - clz(count - 1)), 16);
  const int run = padded >= 64 ? 64 : 16;
  for (int first = 0; first < padded; first += run) {
    const Reals* values = samples + first;
    Reals last_values[64];
    if (first + run > count) {
      for (int i = 0; i < run; ++i) last_values[i] = first + i < count ? values[i] : INFINITY;
      values = last_values;
    }
    if (first >= count) {
      for (int i = 0; i < run; ++i) sorted[first + i] = INFINITY;
    } else if (run == 64) {
      sort_64(values, sorted + first);
    } else {
      sort_16(values, sorted + first);
    }
  }
  for (int span = 2 * run; span <= padded; span *= 2) {
    for (int first = 0; first + span / 2 < count; first += span) {
      merge_lanes(sorted + first, 31 - clz(span), min(span, count - first));
    }
  }
}

// Takes in the `count` samples that half of a family gains. The ranks `lowest` to `highest` of its
// windows then come from what this leaves in `list`.
NOINLINE Ranked halve(Ranked parent, const Reals* gained, int count, int lowest, int highest,
                      Reals* list) {
  sort_samples(gained, count, list);
  for (int rank = lowest + 1; rank <= highest; ++rank) {
    Reals value = at_rank(parent, rank);
    for (int i = 0; i < count; ++i) {
      const Reals with_these = MAX(at_rank(parent, rank - 1 - i), list[i]);
      value = MIN(with_these, value);
    }
    list[count - 1 + rank - lowest] = value;
  }
  // The middle third of a merge with twice as many, which this leaves bitonic.
  const int first = lowest - (count - 1);
  for (int i = 0, mirror = count - 1; i < mirror; ++i, --mirror) {
    const Reals raised = MAX(at_rank(parent, first - count + i), list[mirror]);
    const Reals raised_mirror = MAX(at_rank(parent, first - count + mirror), list[i]);
    list[i] = MIN(at_rank(parent, first + i), raised);
    list[mirror] = MIN(at_rank(parent, first + mirror), raised_mirror);
  }
  merge_levels(list, 31 - clz(count), count, false);
  const Ranked half_family = {list, first, count + highest - lowest};
  return half_family;
}

// A family's ranked core, and one list for each of its halvings down to FAMILY windows.
#define MOST_HALVINGS 3
#define MOST_FURTHER_RANKS (MOST_FILLED_RANKS - 1)
typedef struct {
  Reals core[LONGEST_CORE];
  Reals lists[LARGEST_LOOPED_FAMILY - FAMILY + MOST_HALVINGS * MOST_FURTHER_RANKS];
  Ranked levels[MOST_HALVINGS + 1];
} Families;

// Ranks what the windows from `first` on share, of which there are FAMILY, or `family` if that is
// less. Calls go in order, and read no sample before `first`.
NOINLINE Ranked rank_shared(Families* families, Samples all, int family, int first, int lowest,
                            int highest) {
  Ranked* level = families->levels;
  if ((first & (family - 1)) == 0) {
    const Ranked core = {families->core, 0, all.window - family + 1};
    sort_samples(all.values + first + family - 1, core.count, families->core);
    *level = core;
  }
  Reals* list = families->lists;
  for (int size = family / 2; size >= FAMILY; list += size + MOST_FURTHER_RANKS, size /= 2) {
    ++level;
    if ((first & (size - 1)) != 0) continue;
    const int gained = (first & size) == 0 ? first + size - 1 : first - size + all.window;
    *level = halve(level[-1], all.values + gained, size, lowest, highest, list);
  }
  return *level;
}

// One rank of each of `windows` windows: a power of two from LEAF to FAMILY.
NOINLINE void select_rank(Samples samples, Ranked shared, int windows, int rank, Results results) {
  const int first = rank - (windows - 1);
  const Reals* candidates = shared.values + max(first - shared.first, 0);
  Reals padded[FAMILY];
  if (first < shared.first || rank >= shared.first + shared.count) {
    for (int i = 0; i < windows; ++i) padded[i] = at_rank(shared, first + i);
    candidates = padded;
  }
  if (windows == 8) solve_8(candidates, samples, results, 0);
  if (windows == 16) solve_16(candidates, samples, results, 0);
  if (windows == 32) solve_32(candidates, samples, results, 0);
  if (windows == 64) solve_64(candidates, samples, results, 0);
  if (windows == 128) solve_128(candidates, samples, results, 0);
}

// `slots` is a constant: the window, or one more.
INLINE void sort_each(Samples samples, int slots, int windows, int rank, Results results) {
  for (int first = 0; first < windows; ++first) {
    Reals sorted[LEAF];
#pragma unroll
    for (int i = 0; i < LEAF; ++i) {
      if (i >= slots) continue;
      sorted[i] = i + 1 < slots || slots == samples.window ? samples.values[first + i] : INFINITY;
#pragma unroll
      for (int j = LEAF - 1; j > 0; --j) {
        if (j <= i) order(sorted + j - 1, sorted + j);
      }
    }
    results[first] = sorted[rank];
  }
}

// The same as select_rank, for windows under LEAF, which share too little.
NOINLINE void select_rank_alone(Samples samples, int windows, int rank, Results results) {
  const int slots = samples.window | 1;
  if (slots == 1) sort_each(samples, 1, windows, rank, results);
  if (slots == 3) sort_each(samples, 3, windows, rank, results);
  if (slots == 5) sort_each(samples, 5, windows, rank, results);
  if (slots == 7) sort_each(samples, 7, windows, rank, results);
}

#endif
