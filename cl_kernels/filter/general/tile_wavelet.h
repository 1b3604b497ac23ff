// A wavelet matrix of one tile, in local memory. A work-group sorts the tile's keys, and builds the
// matrix of their ranks. One work-item holds ITEM_CODES samples.
#ifndef FILTER_GENERAL_TILE_WAVELET_H
#define FILTER_GENERAL_TILE_WAVELET_H

#include "filter/general/tape.h"
#define SCAN_TYPE uint
#include "common/scan.h"

#define TILE_WORD Key
#define ITEM_LOG2 4
#define RUN_LOG2 TILE_LOG2
#include "common/tile_bitonic.h"

#define WAVELET_SPACE local
#define DESCENT_UNROLL TILE_LOG2
#include "filter/general/wavelet.h"

INLINE void build_wavelet(local ushort* codes, local LevelWord* words, local uint* scratch) {
  const uint item = group_item();
  for (int bit = TILE_LEVELS - 1; bit >= 0; --bit, words += TILE_LEVEL_WORDS) {
    uint own[ITEM_CODES];
    vstore16(convert_uint16(((local const ushort16*)codes)[item]), 0, own);
    uint zeros = 0;
#pragma unroll
    for (int i = 0; i < ITEM_CODES; ++i) {
      if ((own[i] & (1U << bit)) == 0) zeros |= 1U << i;
    }
    uint all_zeros;
    uint next_zero = group_scan_uint(popcount(zeros), GROUP_SIZE, scratch, &all_zeros);
    uint next_one = all_zeros + item * ITEM_CODES - next_zero;
    record_zeros(words, item, zeros, next_zero);
    if (item == 0) record_end(words + TILE_LEVEL_WORDS - 1, all_zeros);
    if (bit > 0) {
#pragma unroll
      for (int i = 0; i < ITEM_CODES; ++i) {
        codes[(zeros & (1U << i)) != 0 ? next_zero++ : next_one++] = own[i];
      }
    }
    synchronize();
  }
}

// Sorts the keys in `sorted`, and gives each its code.
INLINE void sort_and_encode(local SelectScratch* scratch) {
  const uint item = group_item();
  Key own[ITEM_CODES];
  Key sorting[ITEM_CODES];
  read_words(own, scratch->sorted, item);
  read_words(sorting, scratch->sorted, item);
  sort_runs(sorting, scratch->sorted, item);
  write_words(sorting, scratch->sorted, item);
  synchronize();
  ushort codes[ITEM_CODES];
#pragma unroll
  for (int i = 0; i < ITEM_CODES; ++i) {
    codes[i] = rank_in_tile(own[i], scratch->sorted) | (own[i] == MISSING ? TILE_WORDS : 0);
  }
  scratch->item_codes[item] = vload16(0, codes);
}

// From the keys that the work-items have put in `scratch->sorted`.
INLINE Wavelet tile_wavelet(local SelectScratch* scratch) {
  synchronize();
  sort_and_encode(scratch);
  build_wavelet((local ushort*)scratch->item_codes, scratch->words, scratch->scan);
  const Wavelet wavelet = {scratch->words, TILE_LEVEL_WORDS, TILE_LEVELS, scratch->sorted};
  return wavelet;
}

INLINE Real value_of_code(Wavelet wavelet, Key code) {
  return real_of(wavelet.values[TILE_SLOT(code)]);
}

// Of the tile that starts at `first` on the tape. Its codes can be turned into values.
INLINE Wavelet wavelet_with_values(const Job* job, long first, local SelectScratch* scratch) {
  Segment segment = {0};
#pragma unroll 1
  for (uint i = group_item(); i < TILE_WORDS; i += GROUP_SIZE)
    scratch->sorted[TILE_SLOT(i)] = key_of(next_sample(job, &segment, first, i));
  const Wavelet wavelet = tile_wavelet(scratch);
  local Key* const own = scratch->sorted + TILE_SLOT(group_item() * ITEM_CODES);
  for (int i = 0; i < ITEM_CODES; ++i) own[i] = bits_of(value_or_infinity(own[i]));
  synchronize();
  return wavelet;
}

#endif
