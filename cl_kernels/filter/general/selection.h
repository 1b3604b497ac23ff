// Selects ranks of neighbouring windows in a CPU's lanes, with the window and the ranks as
// arguments. It is the network of network/tree.h: once a family's shared samples are ranked, the
// comparators that select one rank depend on neither. So only the sorts, and the halving of
// families larger than FAMILY, run in loops. All ranks share those sorts.
#ifndef FILTER_GENERAL_SELECTION_H
#define FILTER_GENERAL_SELECTION_H

#include "filter/network/in_lanes.h"
#include "generated.h"

INLINE void order_words(Reals* low, Reals* high) {
  const Reals least = MIN(*low, *high);
  *high = MAX(*low, *high);
  *low = least;
}

#define WORDS_SPACE private
#define LANE_WORDS Reals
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

// `list` holds the `count` samples that half of a family gains, sorted. The ranks `lowest` to
// `highest` of its windows then come from what this leaves there.
NOINLINE Ranked halve(Ranked parent, int count, int lowest, int highest, Reals* list) {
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

// Neighbouring ranks, for each plane.
typedef struct {
  int planes;
  int lowest[MOST_SHARED_PLANES];
  int highest[MOST_SHARED_PLANES];
} Wanted;

#define MOST_RANKS (2 * MOST_SHARED_PLANES)

// A family's ranked core, with room for infinities on both sides; and each plane's list for each of
// the halvings down to FAMILY windows.
#define MOST_HALVINGS 3
#define MOST_FURTHER_RANKS (MOST_FILLED_RANKS - 1)
typedef struct {
  Reals core[FAMILY + LONGEST_CORE + FAMILY];
  Reals lists[LARGEST_LOOPED_FAMILY - FAMILY + MOST_HALVINGS * MOST_FURTHER_RANKS];
  Ranked levels[MOST_HALVINGS + 1][MOST_SHARED_PLANES];
} Families;

INLINE void rank_core(Families* families, Samples all, int family, int first,
                      const Wanted* wanted) {
  Reals* const sorted = families->core + FAMILY;
  const Ranked core = {sorted, 0, all.window - family + 1};
  sort_samples(all.values + first + family - 1, core.count, sorted);
  for (int plane = 0; plane < wanted->planes; ++plane) {
    families->levels[0][plane] = core;
    // Without a halving, select_ranks reads the core itself.
    if (family > FAMILY) continue;
    for (int rank = wanted->lowest[plane] - (family - 1); rank < 0; ++rank)
      sorted[rank] = -INFINITY;
    for (int rank = core.count; rank <= wanted->highest[plane]; ++rank) sorted[rank] = INFINITY;
  }
}

// For each plane, ranks what the windows from `first` on share, of which there are FAMILY, or
// `family` if that is less. Calls go in order, and read no sample before `first`.
NOINLINE const Ranked* rank_shared(Families* families, Samples all, int family, int first,
                                   const Wanted* wanted) {
  if (all.window < LEAF) return families->levels[0];
  if ((first & (family - 1)) == 0) rank_core(families, all, family, first, wanted);
  Reals* lists = families->lists;
  int level = 0;
  for (int size = family / 2; size >= FAMILY; size /= 2) {
    const int pitch = size + MOST_FURTHER_RANKS;
    ++level;
    if ((first & (size - 1)) == 0) {
      const int gained = (first & size) == 0 ? first + size - 1 : first - size + all.window;
      sort_samples(all.values + gained, size, lists);
      for (int plane = wanted->planes - 1; plane >= 0; --plane) {
        Reals* const list = lists + plane * pitch;
        for (int i = 0; plane > 0 && i < size; ++i) list[i] = lists[i];
        families->levels[level][plane] = halve(families->levels[level - 1][plane], size,
                                               wanted->lowest[plane], wanted->highest[plane], list);
      }
    }
    lists += wanted->planes * pitch;
  }
  return families->levels[level];
}

// Each select_N has the N candidates for each of `count` ranks, and gives those ranks of N windows,
// FAMILY apart.
typedef const Reals* Candidates[MOST_RANKS];

INLINE void select_8(Candidates candidates, int count, Samples samples, Reals* found) {
  for (int i = 0; i < count; ++i)
    finish(candidates[i], samples.values, samples.values + samples.window, found + i * FAMILY);
}

#define DEFINE_SELECT(size, half_size)                                                           \
  NOINLINE void select_##size(Candidates candidates, int count, Samples samples, Reals* found) { \
    Reals gained[half_size], lists[MOST_RANKS][half_size];                                       \
    Candidates halved;                                                                           \
    _Pragma("unroll 1") for (int side = 0; side < 2; ++side) {                                   \
      sort_##half_size(samples.values + (side == 0 ? half_size - 1 : samples.window), gained);   \
      for (int i = 0; i < count; ++i) {                                                          \
        merge_##size(candidates[i], gained, lists[i]);                                           \
        halved[i] = lists[i];                                                                    \
      }                                                                                          \
      const Samples own = {samples.values + side * half_size, samples.window};                   \
      select_##half_size(halved, count, own, found + side * half_size);                          \
    }                                                                                            \
  }

DEFINE_SELECT(16, 8)
DEFINE_SELECT(32, 16)
DEFINE_SELECT(64, 32)
DEFINE_SELECT(128, 64)

// For windows under LEAF, which share too little. `slots` is a constant: the window, or one more.
INLINE void sort_each(Samples samples, int slots, int windows, const int* ranks, int count,
                      Reals* found) {
  for (int first = 0; first < windows; ++first) {
    Reals sorted[LEAF];
#pragma unroll
    for (int i = 0; i < LEAF; ++i) {
      if (i >= slots) continue;
      sorted[i] = i + 1 < slots || slots == samples.window ? samples.values[first + i] : INFINITY;
#pragma unroll
      for (int j = LEAF - 1; j > 0; --j) {
        if (j <= i) order_words(sorted + j - 1, sorted + j);
      }
    }
    for (int i = 0; i < count; ++i) found[i * FAMILY + first] = sorted[ranks[i]];
  }
}

// Gives the wanted ranks of the windows from `first` on, FAMILY apart. The windows are a power of
// two from LEAF to FAMILY.
NOINLINE void select_ranks(Samples all, int first, int windows, const Ranked* shared,
                           const Wanted* wanted, Reals* found) {
  const Samples samples = {all.values + first, all.window};
  int ranks[MOST_RANKS], count = 0;
  Candidates candidates;
  for (int plane = 0; plane < wanted->planes; ++plane) {
    for (int rank = wanted->lowest[plane]; rank <= wanted->highest[plane]; ++rank, ++count) {
      ranks[count] = rank;
      if (all.window >= LEAF)
        candidates[count] = shared[plane].values + (rank - (windows - 1) - shared[plane].first);
    }
  }
  if (all.window < LEAF) {
    const int slots = all.window | 1;
    if (slots == 1) sort_each(samples, 1, windows, ranks, count, found);
    if (slots == 3) sort_each(samples, 3, windows, ranks, count, found);
    if (slots == 5) sort_each(samples, 5, windows, ranks, count, found);
    if (slots == 7) sort_each(samples, 7, windows, ranks, count, found);
  } else {
    if (windows == 8) select_8(candidates, count, samples, found);
    if (windows == 16) select_16(candidates, count, samples, found);
    if (windows == 32) select_32(candidates, count, samples, found);
    if (windows == 64) select_64(candidates, count, samples, found);
    if (windows == 128) select_128(candidates, count, samples, found);
  }
}

#endif
