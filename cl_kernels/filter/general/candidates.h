// The upper levels of the network of network/tree.h, for a family too large for one work-item. A
// *crew* of 2^level work-items holds the family's candidates for the wanted ranks, ITEM_WORDS each,
// in order. Each half of the crew sorts the samples that its windows gain and merges them in, until
// every work-item is alone. The sorts are bitonic, through a tile in local memory, with their sizes
// as arguments. No sample may be a NaN.
#ifndef FILTER_GENERAL_CANDIDATES_H
#define FILTER_GENERAL_CANDIDATES_H

#include "common/group.h"
#include "filter/arguments.h"
#include "filter/network/in_registers.h"

#if SHORT_BLOCKS
// This leaf is too long even as a function of its own.
#undef NETWORK
#define NETWORK NOINLINE CLSIFT_DETAIL_ATTRIBUTE((optnone))
#endif

#define TILE_WORD Real
#define ITEM_LOG2 ITEM_CANDIDATES_LOG2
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

// Sorts each crew's words, which must be bitonic. The barriers stand outside the conditions, since
// PoCL copies all that follows one that may be skipped.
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
  UNROLLED
  for (int bit = ITEM_LOG2 - 1; bit >= 0; --bit) order_level(words, bit);
}

// Neighbouring runs of a sort go opposite ways, and its last falls. A falling run is held negated,
// so that all comparators point one way.
INLINE Real direction_of(int run_level, int level) {
  return run_level == level || (group_item() & (1U << run_level)) != 0 ? -1 : 1;
}

// Sorts the negatives of a crew's `count` samples, and of infinities to fill its words.
INLINE void sort_negated(Real* words, local const Real* samples, int count, local Real* tile,
                         int level) {
  const int member = group_item() % (1U << level);
  const int own = (count - member + (1 << level) - 1) >> level;
  Real loaded[ITEM_WORDS];
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i)
    loaded[i] = (i < own ? samples[member + (i << level)] : INFINITY) * direction_of(0, level);
  sort_32(loaded, words);
#pragma unroll 1
  for (int run_level = 1; run_level <= level; ++run_level) {
    const Real turn = direction_of(run_level - 1, level) * direction_of(run_level, level);
    UNROLLED
    for (int i = 0; i < ITEM_WORDS; ++i) words[i] *= turn;
    merge_crew(words, tile, run_level);
  }
}

// The middle third of a merge with the parent's list, which this leaves bitonic. Before the core
// there are no samples: -infinity at the ranks under 0, and +infinity from there.
INLINE void start_merge(Real* list, const Real* negated, local const Real* parent, int last_rank,
                        int level, bool is_core) {
  const uint item = group_item(), items = 1U << level;
  if (is_core) {
    const int upper_rank = last_rank + 1 - (items - item % items) * ITEM_WORDS;
    const int lower_rank = upper_rank - items * ITEM_WORDS;
    UNROLLED
    for (int i = 0; i < ITEM_WORDS; ++i)
      list[i] = upper_rank < -i ? -INFINITY : lower_rank < -i ? -negated[i] : INFINITY;
  } else {
    Real lower[ITEM_WORDS], upper[ITEM_WORDS];
    read_words(lower, parent, item & ~items);
    read_words(upper, parent, item | items);
    UNROLLED
    for (int i = 0; i < ITEM_WORDS; ++i) {
      const Real raised = MAX(lower[i], -negated[i]);
      list[i] = MIN(raised, upper[i]);
    }
  }
}

// Sets each plane's list to the ITEM_WORDS ranks, up to its last, of the samples that this
// work-item's windows share. The planes share the sorts. A family has 2^top_level work-items, whose
// words have room for its core.
INLINE void find_candidates(Real* lists, const Planes* planes, local const Real* samples,
                            int window, int top_level, local Real* tile) {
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
    Real negated[ITEM_WORDS];
    sort_negated(negated, samples + first + (is_second_half ? window - windows : windows - 1),
                 is_core ? window - windows + 1 : windows, tile, level);
    UNROLLED
    for (int plane = 0; plane < PLANES; ++plane) {
      Real* const list = lists + plane * ITEM_WORDS;
      const int last_rank = planes->plane[plane].filling.first_rank + FILLED_RANKS - 1;
      if (!is_core) write_words(list, tile, item);
      synchronize();
      start_merge(list, negated, tile, last_rank, level, is_core);
      synchronize();
      merge_crew(list, tile, level);
    }
    if (level == 0) break;
  }
}

#endif
