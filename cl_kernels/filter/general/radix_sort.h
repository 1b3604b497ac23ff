// Ranks the keys of a tile, for one work-item: a stable radix sort by bytes, from the lowest.
#ifndef FILTER_GENERAL_RADIX_SORT_H
#define FILTER_GENERAL_RADIX_SORT_H

#include "filter/general/keys.h"

#define DIGITS 256

// 32 bits of a key above its position in the tile. Wider keys are sorted in two rounds.
typedef ulong Entry;

INLINE uint digit_of(Entry entry, int byte) { return entry >> (32 + 8 * byte) & (DIGITS - 1); }

INLINE void counts_to_starts(uint* counts) {
  uint start = 0;
  for (int digit = 0; digit < DIGITS; ++digit) {
    const uint count = counts[digit];
    counts[digit] = start;
    start += count;
  }
}

// Gives each position its rank, and each rank its key. `entries` and `spare` are scratch, and
// `sorted` may be `spare`.
STEP void rank_keys(global const Key* keys, uint count, global Entry* entries, global Entry* spare,
                    global uint* ranks, global Key* sorted) {
  for (int shift = 0; shift < KEY_BITS; shift += 32) {
    uint starts[4][DIGITS] = {{0}};
    for (size_t i = 0; i < count; ++i) {
      const uint position = shift == 0 ? i : (uint)entries[i];
      const Entry entry = (Entry)(keys[position] >> shift) << 32 | position;
      entries[i] = entry;
#pragma unroll
      for (int byte = 0; byte < 4; ++byte) ++starts[byte][digit_of(entry, byte)];
    }
#pragma unroll
    for (int byte = 0; byte < 4; ++byte) {
      global const Entry* const from = byte % 2 == 0 ? entries : spare;
      global Entry* const to = byte % 2 == 0 ? spare : entries;
      counts_to_starts(starts[byte]);
#pragma unroll 2
      for (size_t i = 0; i < count; ++i) {
        const Entry entry = from[i];
        to[starts[byte][digit_of(entry, byte)]++] = entry;
      }
    }
  }
  for (size_t rank = 0; rank < count; ++rank) {
    const Entry entry = entries[rank];
    ranks[(uint)entry] = rank;
    sorted[rank] = KEY_BITS == 32 ? entry >> 32 : keys[(uint)entry];
  }
}

#endif
