// Ranks the keys that the sieve has gathered, and finds a window's among them. For a batch of
// ranks, each row of windows has the set of those in its rows, and each column likewise. A window's
// samples are in both.
#ifndef FILTER2D_SIEVE_SETS_H
#define FILTER2D_SIEVE_SETS_H

#include "filter2d/sieve/passes.h"

#define TILE_WORD Key
#define RUN_LOG2 TILE_LOG2
#include "common/tile_bitonic.h"

#define BATCH_VECTORS (BATCH / 128)
#define BATCH_WORDS (BATCH / 32)

// Sorts the work-group's keys into the tile.
INLINE void sort_keys(const Key* own, local Key* tile) {
  Key words[ITEM_WORDS];
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) words[i] = own[i];
  sort_runs(words, tile, group_item());
  write_words(words, tile, group_item());
  synchronize();
}

// Where the place of a rank lies, so that neighbouring work-items set different words.
INLINE uint slot_of_rank(uint rank) {
  return rank / BATCH * BATCH + rank % 32 * BATCH_WORDS + rank % BATCH / 32;
}

// Sorts the `count` keys, and puts their places in the same order.
STAGE void rank_keys(local Ranking* ranking, uint count) {
  local uint* const ties = (local uint*)ranking->sets;
  Key keys[ITEM_WORDS];
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i) {
    const uint slot = group_item() + i * GROUP_SIZE;
    keys[i] = slot < count ? ((volatile local Key*)ranking->keys)[slot] : LAST_KEY;
    ties[slot] = 0;
  }
  synchronize();
  sort_keys(keys, ranking->keys);
  // Each with its place in the high half.
  uint ranks[ITEM_WORDS];
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i) {
    const uint slot = group_item() + i * GROUP_SIZE;
    const uint place = slot < count ? ((volatile local ushort*)ranking->places)[slot] : 0;
    ranks[i] = (place << 16) | rank_in_tile(keys[i], ranking->keys);
  }
  synchronize();
  UNROLLED
  for (int i = 0; i < ITEM_WORDS; ++i) {
    const uint rank = ranks[i] % (1U << 16);
    if (group_item() + i * GROUP_SIZE < count)
      ranking->places[slot_of_rank(rank + atomic_inc(ties + rank))] = ranks[i] >> 16;
  }
  synchronize();
}

INLINE void toggle_ends(local uint* words, TileAxis along, int last, uint bit) {
  atomic_xor(words + max(last - windows_holding(along) + 1, 0) * 4 * SET_PITCH, bit);
  if (last + 1 < TILE_SIDE) atomic_xor(words + (last + 1) * 4 * SET_PITCH, bit);
}

// Each rank's bit is toggled where its windows begin and end, and each set is then joined with the
// one before.
INLINE void make_sets(const Tile* tile, local Ranking* ranking, uint first_rank, uint count) {
  local uint* const row_words = (local uint*)ranking->sets;
  local uint* const column_words = (local uint*)(ranking->sets + TILE_SIDE * SET_PITCH);
  for (int i = group_item(); i < 2 * TILE_SIDE * SET_PITCH; i += GROUP_SIZE) ranking->sets[i] = 0;
  synchronize();
  for (uint slot = group_item(); slot < BATCH; slot += GROUP_SIZE) {
    const uint word = slot % BATCH_WORDS, bit = slot / BATCH_WORDS;
    if (first_rank + 32 * word + bit >= count) continue;
    const uint place = ranking->places[first_rank + slot];
    toggle_ends(row_words + word, tile->y, place >> 8, 1U << bit);
    toggle_ends(column_words + word, tile->x, place % 256, 1U << bit);
  }
  synchronize();
  if (group_item() < 2 * BATCH_WORDS) {
    local uint* const words =
        (group_item() < BATCH_WORDS ? row_words : column_words) + group_item() % BATCH_WORDS;
    uint members = 0;
#pragma unroll 16
    for (int i = 0; i < TILE_SIDE; ++i)
      words[i * 4 * SET_PITCH] = members ^= words[i * 4 * SET_PITCH];
  }
  synchronize();
}

// Counting bits is slow on a GPU, so three words are first added bit by bit.
INLINE int members_in(uint4 set) {
  const uint carries = bitselect(set.x, set.z, set.x ^ set.y);
  return popcount(set.x ^ set.y ^ set.z) + 2 * popcount(carries) + popcount(set.w);
}

// A *mark* is the number of a window's keys that are still to pass, times MARK_UNIT, plus the
// vectors of the sets that are still to come. The least that is not negative tells where the key
// is.
#define MARK_UNIT 16

INLINE Key key_at_mark(local const Ranking* ranking, uint first_rank, local const uint4* row,
                       local const uint4* column, uint mark) {
  const int vector = BATCH_VECTORS - mark % MARK_UNIT;
  const uint4 members = row[vector] & column[vector];
  int lower = mark / MARK_UNIT;
  const int in_first_half = popcount(members.x) + popcount(members.y);
  const bool is_second_half = lower >= in_first_half;
  const uint2 pair = is_second_half ? members.hi : members.lo;
  lower -= is_second_half ? in_first_half : 0;
  const bool is_second_word = lower >= (int)popcount(pair.x);
  lower -= is_second_word ? popcount(pair.x) : 0;
  const uint rank = first_rank + 128 * vector + 64 * is_second_half + 32 * is_second_word +
                    nth_bit(is_second_word ? pair.y : pair.x, lower);
  return ranking->keys[TILE_SLOT(rank)];
}

#endif
