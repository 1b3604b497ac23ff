// A work-group's tile of words in local memory, of which each work-item owns ITEM_WORDS in a row.
//
// Its parameters are macros:
//   TILE_WORD     uint or ulong.
//   ITEM_LOG2     log2 of the words of one work-item, 1 or more. With 128 bytes of them, no access
//                 to the tile has a bank conflict.
//   TILE_LOG2     log2 of the words of the work-group, which has TILE_ITEMS work-items.
#ifndef COMMON_TILE_H
#define COMMON_TILE_H

#include "common/rows.h"

#define ITEM_WORDS (1 << ITEM_LOG2)
#define TILE_WORDS (1 << TILE_LOG2)
#define TILE_ITEMS (TILE_WORDS / ITEM_WORDS)

// Where word `index` lies: a gap after each work-item's words spreads them over the banks.
#define TILE_SLOT(index) ((index) + ((index) >> ITEM_LOG2))
// The length of the local array.
#define TILE_SLOTS (TILE_WORDS + TILE_ITEMS)

// The tile's index of the work-item's first word, when its words lie 2^low_bit apart. With
// `flipped`, the bits under low_bit are inverted.
INLINE uint dealt_start(uint item, int low_bit, bool flipped) {
  const uint low_mask = (1U << low_bit) - 1;
  return ((item & ~low_mask) << ITEM_LOG2) | ((flipped ? ~item : item) & low_mask);
}

INLINE void read_words(TILE_WORD* words, local const TILE_WORD* tile, uint item) {
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) words[i] = (tile + item * (ITEM_WORDS + 1))[i];
}

INLINE void write_words(const TILE_WORD* words, local TILE_WORD* tile, uint item) {
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) (tile + item * (ITEM_WORDS + 1))[i] = words[i];
}

#endif
