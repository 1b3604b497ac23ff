// The whole filter for a GPU, for windows that fit a tile in local memory. One work-group sorts the
// tile's keys, builds a wavelet matrix of their ranks, and finds the cuts of each window in it. One
// work-item holds ITEM_CODES samples, and looks up about as many windows.
#include "filter/general/means.h"
#define SCAN_TYPE uint
#include "common/scan.h"

#define TILE_WORD Key
#define ITEM_LOG2 4
#define RUN_LOG2 TILE_LOG2
#include "common/tile_bitonic.h"

#define WAVELET_SPACE local
#define DESCENT_UNROLL TILE_LOG2
#include "filter/general/wavelet.h"

typedef char means_need_no_more_memory[sizeof(MeanScratch) <= sizeof(SelectScratch) ? 1 : -1];

// The rank of the first sorted key that equals `key`.
INLINE uint rank_of(Key key, local const Key* sorted) {
  uint slot = 0;
#pragma unroll
  for (uint step = TILE_WORDS / 2; step > 0; step /= 2) {
    if (sorted[slot + TILE_SLOT(step - 1)] < key) slot += TILE_SLOT(step);
  }
  return slot - slot / (ITEM_CODES + 1);
}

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
    codes[i] = rank_of(own[i], scratch->sorted) | (own[i] == MISSING ? TILE_WORDS : 0);
  }
  scratch->item_codes[item] = vload16(0, codes);
}

// Only a mean uses `samples` and `cuts`, which local memory has no room for.
kernel WORK_GROUP(GROUP_SIZE) void filter_tile(JOB_PARAMETERS, TapeTiling tiling,
                                               BUFFER(Real, samples), BUFFER(Cuts, cuts)) {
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
  for (uint i = group_item(); i < TILE_WORDS; i += GROUP_SIZE) {
    const Real sample = next_sample(&job, &stretch, tile.first, i);
    sorted[TILE_SLOT(i)] = key_of(sample);
    if (is_mean && i < tile.windows + window - 1) samples[i] = sample;
  }
  synchronize();
  sort_and_encode(&scratch.select);
  build_wavelet((local ushort*)scratch.select.item_codes, scratch.select.words,
                scratch.select.scan);

  const Wavelet wavelet = {scratch.select.words, TILE_LEVEL_WORDS, TILE_LEVELS};
  const Ranks full = ranks_of(statistic, window);
  stretch.end = 0;
  for (uint i = group_item(); i < tile.windows; i += GROUP_SIZE) {
    Key low;
    Key high;
    const Ranks ranks = find_cuts(wavelet, statistic, full, i, &low, &high);
    const Cuts found = {value_of(sorted[TILE_SLOT(low)]), value_of(sorted[TILE_SLOT(high)]),
                        ranks.count, ranks.low};
    if (is_mean) {
      cuts[i] = found;
    } else if (follow(&job, &stretch, tile.first, i)) {
      store_result(&job, &stretch, i, found.count, window_quantile(found, weight_of(ranks)));
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (is_mean) store_means(&job, tile, samples, cuts, &scratch.means);
}
