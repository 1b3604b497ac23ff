// Ranks the keys that the sieve has gathered.
#ifndef FILTER2D_SIEVE_RANKING_H
#define FILTER2D_SIEVE_RANKING_H

#include "filter2d/sieve/shape.h"

#define TILE_WORD Key
#define RUN_LOG2 TILE_LOG2
#include "common/tile_bitonic.h"

// A rank lies in a word's lowest bits, and its place above them.
#define PLACE_SHIFT (TILE_LOG2 + 1)

// Sorts the work-group's keys into the tile.
INLINE void sort_keys(const Key* own, local Key* tile) {
  Key words[ITEM_WORDS];
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) words[i] = own[i];
  sort_runs(words, tile, group_item());
  write_words(words, tile, group_item());
  synchronize();
}

// Sorts the `count` keys, and puts their places in the same order.
STAGE void rank_keys(local Ranking* ranking, uint count) {
  local uint* const ties = spare_words(ranking);
  local Place* const places = (local Place*)ranking->places;
  Key keys[ITEM_WORDS];
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i) {
    const uint slot = group_item() + i * GROUP_SIZE;
    keys[i] = slot < count ? ((volatile local Key*)ranking->keys)[slot] : LAST_KEY;
  }
  synchronize();
  sort_keys(keys, ranking->keys);
  uint ranks[ITEM_WORDS];
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i) {
    const uint slot = group_item() + i * GROUP_SIZE;
    const uint place = slot < count ? ((volatile local Place*)places)[slot] : 0;
    ranks[i] = (place << PLACE_SHIFT) | rank_in_tile(keys[i], ranking->keys);
    ties[slot] = 0;
  }
  synchronize();
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i) {
    if (group_item() + i * GROUP_SIZE < count)
      ranks[i] += atomic_inc(ties + ranks[i] % (1U << PLACE_SHIFT));
  }
  synchronize();
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i) {
    if (group_item() + i * GROUP_SIZE < count)
      places[slot_of_rank(ranks[i] % (1U << PLACE_SHIFT))] = ranks[i] >> PLACE_SHIFT;
  }
  synchronize();
}

#endif
