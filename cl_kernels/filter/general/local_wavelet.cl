// The whole filter for a GPU, for windows that fit a tile in local memory. One work-group sorts the
// tile's keys, builds a wavelet matrix of their ranks, and finds the cuts of each window in it. One
// work-item holds ITEM_CODES samples, and looks up about as many windows.
#include "filter/general/means.h"
#define SCAN_TYPE uint
#include "filter/general/scan.h"

#define TILE_WORD Key
#define ITEM_LOG2 4
#define SEGMENT_LOG2 TILE_LOG2
#include "sort/tile_bitonic.h"

#define WAVELET_SPACE local
#define DESCENT_UNROLL TILE_LOG2
#include "filter/general/wavelet.h"

// A code is a sample's rank in the tile, under a bit that is set if the sample is missing.
#define LEVELS (TILE_LOG2 + 1)
#define LEVEL_WORDS (TILE_WORDS / WORD_CODES + 1)

typedef struct {
  ushort16 item_codes[GROUP_ITEMS];
  LevelWord words[LEVELS * LEVEL_WORDS];
  Key sorted[TILE_SLOTS];
  ScanScratch_uint scan;
} SelectScratch;

// The rank of the first sorted key that equals `key`.
INLINE uint rank_of(Key key, local const Key* sorted) {
  uint slot = 0;
#pragma unroll
  for (uint step = TILE_WORDS / 2; step > 0; step /= 2) {
    if (sorted[slot + TILE_SLOT(step - 1)] < key) slot += TILE_SLOT(step);
  }
  return slot - slot / (ITEM_CODES + 1);
}

INLINE void build_wavelet(local ushort* codes, local LevelWord* words,
                          local ScanScratch_uint* scratch) {
  const uint item = group_item();
  for (int bit = LEVELS - 1; bit >= 0; --bit, words += LEVEL_WORDS) {
    uint own[ITEM_CODES];
    vstore16(convert_uint16(((local const ushort16*)codes)[item]), 0, own);
    uint zeros = 0;
#pragma unroll
    for (int i = 0; i < ITEM_CODES; ++i) {
      if ((own[i] & 1U << bit) == 0) zeros |= 1U << i;
    }
    uint all_zeros;
    uint next_zero = group_scan_uint(popcount(zeros), scratch, &all_zeros);
    uint next_one = all_zeros + item * ITEM_CODES - next_zero;
    record_zeros(words, item, zeros, next_zero);
    if (item == 0) record_end(words + LEVEL_WORDS - 1, all_zeros);
    if (bit > 0) {
#pragma unroll
      for (int i = 0; i < ITEM_CODES; ++i) {
        codes[(zeros & 1U << i) != 0 ? next_zero++ : next_one++] = own[i];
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
  sort_segments(sorting, scratch->sorted, item);
  write_words(sorting, scratch->sorted, item);
  synchronize();
  ushort codes[ITEM_CODES];
#pragma unroll
  for (int i = 0; i < ITEM_CODES; ++i) {
    codes[i] = rank_of(own[i], scratch->sorted) | (own[i] == MISSING ? TILE_WORDS : 0);
  }
  scratch->item_codes[item] = vload16(0, codes);
}

// Only a mean uses `samples` and `cuts`, which local memory has no room for.
kernel WORK_GROUP(GROUP_ITEMS) void filter_tile(JOB_PARAMETERS, Tiling tiling,
                                                BUFFER(REAL, samples), BUFFER(Cuts, cuts)) {
  local union {
    SelectScratch select;
    MeanScratch means;
  } scratch;
  const Job job = JOB_OF_PARAMETERS;
  const Tile tile = tile_at(tiling, get_group_id(0));
  if (!is_wanted(&job, tile, &scratch.means.largest)) return;
  APPLY_OFFSET(samples);
  APPLY_OFFSET(cuts);
  samples += get_group_id(0) * tiling.pitch;
  cuts += get_group_id(0) * tiling.pitch;
  local Key* const sorted = scratch.select.sorted;
  const uint window = sliding.window;
  const bool is_mean = statistic.kind != QUANTILE;

  Stretch stretch = {0};
#pragma unroll 1
  for (uint i = group_item(); i < TILE_WORDS; i += GROUP_ITEMS) {
    const REAL sample = next_sample(&job, &stretch, tile.first, i);
    sorted[TILE_SLOT(i)] = key_of(sample);
    if (is_mean && i < tile.windows + window - 1) samples[i] = sample;
  }
  synchronize();
  sort_and_encode(&scratch.select);
  build_wavelet((local ushort*)scratch.select.item_codes, scratch.select.words,
                &scratch.select.scan);

  const Wavelet wavelet = {scratch.select.words, LEVEL_WORDS, LEVELS};
  const CutRanks full = cut_ranks(statistic, window);
  stretch.end = 0;
  for (uint i = group_item(); i < tile.windows; i += GROUP_ITEMS) {
    Key low;
    Key high;
    const CutRanks ranks = find_cuts(wavelet, statistic, full, i, &low, &high);
    const Cuts found = {value_of(sorted[TILE_SLOT(low)]), value_of(sorted[TILE_SLOT(high)]),
                        ranks.count, ranks.low};
    if (is_mean) {
      cuts[i] = found;
    } else if (follow(&job, &stretch, tile.first, i)) {
      store_result(&job, &stretch, i, found.count, quantile_of(found, ranks.weight));
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (is_mean) store_means(&job, tile, samples, cuts, &scratch.means);
}
