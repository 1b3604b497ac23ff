// The upper levels of the network of network/tree.h, for a family too large for one work-item. A
// *crew* of 2^level work-items holds the family's candidates for the wanted ranks, ITEM_WORDS each,
// in order. Each half of the crew sorts the samples that its windows gain and merges them in, until
// every work-item is alone. The sorts are bitonic, through a tile in local memory, with their sizes
// as arguments. No sample may be a NaN.
#ifndef FILTER_GENERAL_CANDIDATES_H
#define FILTER_GENERAL_CANDIDATES_H

#include "common/group.h"
#include "filter/arguments.h"
#include "filter/marks.h"
#include "filter/network/in_registers.h"

#if SHORT_BLOCKS
// This leaf is too long even as a function of its own.
#undef NETWORK
#define NETWORK NOINLINE CLSIFT_DETAIL_ATTRIBUTE((optnone))
#endif

#define TILE_WORD Real
#include "common/tile.h"
#include "generated.h"

NETWORK void order_level(Real* words, int bit) {
  UNROLLED
  for (int pair = 0; pair < ITEM_WORDS / 2; ++pair) {
    const int low = pair + (pair & -(1 << bit)), high = low + (1 << bit);
    const Real least = MIN(words[low], words[high]);
    words[high] = MAX(words[low], words[high]);
    words[low] = least;
  }
}

// Runs a merge's levels for the bits of the tile's index from `bottom` to just under `end`, as far
// as words that lie 2^low_bit apart reach. All but `end` are constants.
INLINE void merge_dealt(local Real* tile, int low_bit, int bottom, int end) {
  if (end <= bottom) return;
  local Real* const slots = tile + TILE_SLOT(dealt_start(group_item(), low_bit, false));
  Real words[ITEM_WORDS];
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i) words[i] = slots[TILE_SLOT(i << low_bit)];
  UNROLLED
  for (int bit = ITEM_LOG2 - 1; bit >= 0; --bit) {
    if (low_bit + bit >= bottom && low_bit + bit < end) order_level(words, bit);
  }
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i) slots[TILE_SLOT(i << low_bit)] = words[i];
}

// Sorts each crew's words, which must be bitonic; at level -1 it does nothing. The barriers stand
// outside the conditions, since PoCL copies all that follows one that may be skipped.
INLINE void merge_crew(Real* words, local Real* tile, int level) {
  if (level > 0) write_words(words, tile, group_item());
  synchronize();
  if (TILE_LOG2 > 2 * ITEM_LOG2) {
    merge_dealt(tile, TILE_LOG2 - ITEM_LOG2, 2 * ITEM_LOG2, ITEM_LOG2 + level);
    synchronize();
  }
  merge_dealt(tile, ITEM_LOG2, ITEM_LOG2, ITEM_LOG2 + level);
  synchronize();
  if (level > 0) read_words(words, tile, group_item());
  if (level < 0) return;
  UNROLLED
  for (int bit = ITEM_LOG2 - 1; bit >= 0; --bit) order_level(words, bit);
}

// Neighbouring runs of a sort go opposite ways, and its last falls. A falling run is held negated,
// so that all comparators point one way.
INLINE Real direction_of(int run_level, int level) {
  return run_level == level || (group_item() & (1U << run_level)) != 0 ? -1 : 1;
}

// A work-item's part of a crew's `count` samples, and infinities to fill its words. Either way of
// dealing them keeps the work-items on different banks.
INLINE void deal_samples(Real* words, local const Real* samples, int count, int level,
                         bool is_core) {
  const int member = group_item() % (1U << level);
  if (is_core) {
    UNROLLED
    for (int i = 0; i < ITEM_WORDS; ++i)
      words[i] = member + (i << level) < count ? samples[member + (i << level)] : INFINITY;
  } else {
    UNROLLED
    for (int i = 0; i < ITEM_WORDS; ++i)
      words[i] = i < ITEM_WINDOWS ? (samples + member * ITEM_WINDOWS)[i] : INFINITY;
  }
}

// Sorts the negatives of what a crew has loaded.
INLINE void sort_negated(Real* words, Real* loaded, local Real* tile, int level) {
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i) loaded[i] *= direction_of(0, level);
  SORT_WORDS(loaded, words);
#pragma unroll 1
  for (int run_level = 1; run_level <= level; ++run_level) {
    const Real turn = direction_of(run_level - 1, level) * direction_of(run_level, level);
    UNROLLED
    for (int i = 0; i < ITEM_WORDS; ++i) words[i] *= turn;
    merge_crew(words, tile, run_level);
  }
}

// Reads from any place of the sorted words of a crew of this level. Past them lie infinities.
INLINE void read_run(Real* words, local const Real* tile, int level, int first) {
  local const Real* const slots =
      tile + (group_item() >> level << level) * (ITEM_WORDS + 1) + TILE_SLOT(first);
  const int before_gap = ITEM_WORDS - (first & (ITEM_WORDS - 1));
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i) {
    const Real outside = first < 0 ? -INFINITY : INFINITY;
    words[i] = (uint)(first + i) < ITEM_WORDS << level ? (slots + (i >= before_gap))[i] : outside;
  }
}

// Of the missing samples between two positions, for the second plane than for the first.
INLINE int more_low_fillers(local const Marks* marks, uint begin, uint end, const Planes* planes) {
  const uint before = marks_from(marks, begin).earlier, through = marks_from(marks, end).earlier;
  return low_fillers_between(before, through, planes->plane[1].filling) -
         low_fillers_between(before, through, planes->plane[0].filling);
}

// Where `more` of a crew's fillers are to be low ones, all its words move by as many places.
INLINE void lower_fillers(Real* negated, local Real* tile, int level, bool moves, int more) {
  if (moves) write_words(negated, tile, group_item());
  synchronize();
  if (moves) read_run(negated, tile, level, group_item() % (1U << level) * ITEM_WORDS + more);
  synchronize();
}

// This work-item's part of the family's ranks up to `last_rank`, from its negated core.
INLINE void read_core(Real* list, local const Real* tile, int core_level, int level,
                      int last_rank) {
  const int later_items = (1 << level) - 1 - group_item() % (1U << level);
  Real negated[ITEM_WORDS];
  read_run(negated, tile, core_level,
           (ITEM_WORDS << core_level) - 1 - last_rank + later_items * ITEM_WORDS);
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i) list[i] = -negated[ITEM_WORDS - 1 - i];
}

// The middle third of a merge with the parent's list, which this leaves bitonic.
INLINE void start_merge(Real* list, const Real* negated, local const Real* parent, int level) {
  Real lower[ITEM_WORDS], upper[ITEM_WORDS];
  read_words(lower, parent, group_item() & ~(1U << level));
  read_words(upper, parent, group_item() | (1U << level));
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i) {
    const Real raised = MAX(lower[i], -negated[i]);
    list[i] = MIN(raised, upper[i]);
  }
}

// The planes take turns at the front, since a copy of the code for each would overflow the
// instruction cache.
INLINE void move_up(Real* lists, const Real* last) {
  UNROLLED
  for (int i = 0; i < (PLANES - 1) * ITEM_WORDS; ++i) lists[i] = lists[i + ITEM_WORDS];
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i) lists[(PLANES - 1) * ITEM_WORDS + i] = last[i];
}

// An index would move the planes out of the registers.
INLINE int last_rank_of(const Planes* planes, int plane) {
  int first_rank = planes->plane[0].filling.first_rank;
#pragma unroll
  for (int i = 1; i < PLANES; ++i)
    first_rank = i == plane ? planes->plane[i].filling.first_rank : first_rank;
  return first_rank + FILLED_RANKS - 1;
}

// Sets each plane's list to the ITEM_WORDS ranks, up to its last, of the samples that this
// work-item's windows share. The planes share the sorts. A family has 2^top_level work-items, whose
// words have room for its core. The samples have the first plane's fillers; with gaps there are two
// planes at most.
INLINE void find_candidates(Real* lists, const Planes* planes, local const Real* samples,
                            local const Marks* marks, bool has_nan, int window, int top_level,
                            local Real* tile) {
  const uint item = group_item();
  UNROLLED
  for (int i = 0; i < PLANES * ITEM_WORDS; ++i) lists[i] = 0;

    // PoCL needs a loop that surely runs, and rusticl cannot take the pragma on a `do`.
#pragma unroll 1
  for (int level = top_level;; --level) {
    const uint items = 1U << level;
    const int windows = ITEM_WINDOWS * items, first = ITEM_WINDOWS * (item - item % items);
    const bool is_core = level == top_level;
    const bool is_second_half = !is_core && (item & items) != 0;
    const int begin = first + (is_second_half ? window - windows : windows - 1);
    const int count = is_core ? window - windows + 1 : windows;
    // A short core needs only a part of the family, and so each part sorts it.
    const int sorted_level = is_core ? 32 - clz((count - 1) >> ITEM_LOG2) : level;
    Real loaded[ITEM_WORDS], negated[ITEM_WORDS];
    deal_samples(loaded, samples + begin, count, sorted_level, is_core);
    sort_negated(negated, loaded, tile, sorted_level);
#pragma unroll 1
    for (int plane = 0;; ++plane) {
      const bool differs = FILLS_GAPS && has_nan && plane > 0;
      const int more = differs ? more_low_fillers(marks, begin, begin + count, planes) : 0;
      // Only PoCL must meet these barriers every time.
      if (FILLS_GAPS && PLANES > 1 && (SHORT_BLOCKS || (differs && !is_core)))
        lower_fillers(negated, tile, level, differs && !is_core, more);
      const int last_rank = last_rank_of(planes, plane) - more;
      if (is_core) {
        write_words(negated, tile, item);
      } else {
        write_words(lists, tile, item);
      }
      synchronize();
      Real list[ITEM_WORDS];
      if (is_core) {
        read_core(list, tile, sorted_level, level, last_rank);
      } else {
        start_merge(list, negated, tile, level);
      }
      synchronize();
      merge_crew(list, tile, is_core ? -1 : level);
      move_up(lists, list);
      if (plane == PLANES - 1) break;
    }
    if (level == 0) break;
  }
}

#endif
