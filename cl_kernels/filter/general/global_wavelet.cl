// The filter for a GPU, for windows of any width: a wavelet matrix of the keys themselves, in
// global memory, built with one launch a level. One work-group takes a block of BLOCK_KEYS, and one
// work-item ITEM_CODES of them. Then one work-item looks up one window, and for a mean one
// work-group sums a tile of windows.
//
// `block_zeros` is [level][block]. Each launch counts the zeros of the next level's blocks.
#include "filter/general/means.h"
#if SUM_WORDS > 1  // Else the sums have brought this scan.
#define SCAN_TYPE ulong
#include "filter/general/scan.h"
#endif

#define TILE_WORD Key
#define ITEM_LOG2 4
#include "sort/tile.h"

#define WAVELET_SPACE global
#define DESCENT_UNROLL 4
#include "filter/general/wavelet.h"

#define BLOCK_KEYS TILE_WORDS
#define LEVELS (KEY_BITS + 1)

// One scan adds up several counts, as fields of a ulong. A chunk has under 2^CHUNK_BITS keys.
#define CHUNK_BITS 25
#define FIELD(fields, index, bits) ((uint)((fields) >> (index) * (bits)) & ((1U << (bits)) - 1))

INLINE uint words_in_level(uint blocks) { return blocks * (BLOCK_KEYS / WORD_CODES) + 1; }

// The bits of a key that are all set if it has a 1 at this level; none past the last level.
INLINE Key level_bits(int level) {
  if (level == LEVELS) return 0;
  return level == 0 ? MISSING : (Key)1 << (KEY_BITS - level);
}

INLINE bool has_zero(Key key, Key bits) { return (~key & bits) != 0; }

kernel WORK_GROUP(GROUP_ITEMS) void load_keys(JOB_PARAMETERS, long first, uint blocks,
                                              BUFFER(REAL, samples), BUFFER(Key, keys),
                                              BUFFER(uint, block_zeros)) {
  local ScanScratch_ulong scratch;
  if (blocks == 0) return;
  const Job job = JOB_OF_PARAMETERS;
  APPLY_OFFSET(samples);
  APPLY_OFFSET(keys);
  APPLY_OFFSET(block_zeros);
  const uint block = get_group_id(0);
  Stretch stretch = {0};
  uint present = 0;
  for (uint i = block * BLOCK_KEYS + group_item(); i < (block + 1) * BLOCK_KEYS; i += GROUP_ITEMS) {
    const REAL sample = next_sample(&job, &stretch, first, i);
    if (statistic.kind != QUANTILE) samples[i] = sample;
    keys[i] = key_of(sample);
    present += sample == sample;
  }
  ulong total;
  group_scan_ulong(present, &scratch, &total);
  for (uint level = group_item(); level < LEVELS; level += GROUP_ITEMS) {
    block_zeros[level * blocks + block] = level == 0 ? total : 0;
  }
  end_group();
}

// Writes out a block that is already split. Its zeros and its ones each reach up to two blocks of
// the next level, whose zeros it counts.
INLINE void write_split(local const Key* block, uint zeros, uint zeros_start, uint ones_start,
                        Key next_bits, global Key* target, global uint* next_block_zeros,
                        local ScanScratch_ulong* scratch) {
  const uint zeros_block = zeros_start / BLOCK_KEYS;
  const uint ones_block = ones_start / BLOCK_KEYS;
  ulong counts = 0;  // 16 bits for each of the four blocks.
#pragma unroll 4
  for (uint round = 0; round < ITEM_CODES; ++round) {
    const uint i = round * GROUP_ITEMS + group_item();
    const bool is_one = i >= zeros;
    const uint position = i + (is_one ? ones_start - zeros : zeros_start);
    const Key key = block[TILE_SLOT(i)];
    if (next_bits != 0) target[position] = key;
    const uint field = position / BLOCK_KEYS - (is_one ? ones_block - 2 : zeros_block);
    counts += (ulong)has_zero(key, next_bits) << 16 * field;
  }
  ulong total;
  group_scan_ulong(counts, scratch, &total);
  const uint field = group_item();
  if (field < 4 && FIELD(total, field, 16) > 0) {
    atomic_add(next_block_zeros + (field < 2 ? zeros_block : ones_block) + field % 2,
               FIELD(total, field, 16));
  }
}

kernel WORK_GROUP(GROUP_ITEMS) void build_level(int level, uint blocks, BUFFER(const Key, source),
                                                BUFFER(Key, target), BUFFER(uint, block_zeros),
                                                BUFFER(LevelWord, words)) {
  local Key keys[TILE_SLOTS];
  local ScanScratch_ulong scratch;
  if (blocks == 0) return;
  APPLY_OFFSET(source);
  APPLY_OFFSET(target);
  APPLY_OFFSET(block_zeros);
  APPLY_OFFSET(words);
  const uint block = get_group_id(0);
  const uint item = group_item();
  source += block * BLOCK_KEYS + item;
  block_zeros += level * blocks;
  words += level * words_in_level(blocks);

  Key own[ITEM_CODES];
#pragma unroll
  for (int i = 0; i < ITEM_CODES; ++i) own[i] = source[i * GROUP_ITEMS];
  uint earlier_zeros = 0;
  uint all_zeros = 0;
#pragma unroll 8
  for (uint other = item; other < blocks; other += GROUP_ITEMS) {
    const uint count = block_zeros[other];
    earlier_zeros += other < block ? count : 0;
    all_zeros += count;
  }
#pragma unroll
  for (int i = 0; i < ITEM_CODES; ++i) keys[TILE_SLOT(i * GROUP_ITEMS + item)] = own[i];
  synchronize();
  // Unless they are volatile, PoCL 7 repeats these loads later, when the tile has been overwritten.
  volatile local const Key* const own_slots = keys + TILE_SLOT(item * ITEM_CODES);
#pragma unroll
  for (int i = 0; i < ITEM_CODES; ++i) own[i] = own_slots[i];
  uint zeros = 0;
#pragma unroll
  for (int i = 0; i < ITEM_CODES; ++i) {
    if (has_zero(own[i], level_bits(level))) zeros |= 1U << i;
  }
  const ulong counts =
      ((ulong)popcount(zeros) << CHUNK_BITS | earlier_zeros) << CHUNK_BITS | all_zeros;
  ulong total;
  uint next_zero = FIELD(group_scan_ulong(counts, &scratch, &total), 2, CHUNK_BITS);
  all_zeros = FIELD(total, 0, CHUNK_BITS);
  earlier_zeros = FIELD(total, 1, CHUNK_BITS);
  const uint own_zeros = FIELD(total, 2, CHUNK_BITS);
  record_zeros(words, get_global_id(0), zeros, earlier_zeros + next_zero);
  if (get_global_id(0) == 0) record_end(words + words_in_level(blocks) - 1, all_zeros);

  uint next_one = own_zeros + item * ITEM_CODES - next_zero;
#pragma unroll
  for (int i = 0; i < ITEM_CODES; ++i) {
    const uint position = (zeros & 1U << i) != 0 ? next_zero++ : next_one++;
    keys[TILE_SLOT(position)] = own[i];
  }
  synchronize();
  write_split(keys, own_zeros, earlier_zeros, all_zeros + block * BLOCK_KEYS - earlier_zeros,
              level_bits(level + 1), target, block_zeros + blocks, &scratch);
  end_group();
}

// A mean leaves its cuts for sum_tile; a quantile is stored at once.
kernel WORK_GROUP(GROUP_ITEMS) void select_in_chunk(JOB_PARAMETERS, long first, uint windows,
                                                    uint blocks, BUFFER(const LevelWord, words),
                                                    BUFFER(Cuts, cuts)) {
  const uint index = get_global_id(0);
  if (index >= windows) return;
  const Job job = JOB_OF_PARAMETERS;
  APPLY_OFFSET(words);
  APPLY_OFFSET(cuts);
  const bool is_mean = statistic.kind != QUANTILE;
  Stretch stretch = {0};
  if (!is_mean && !follow(&job, &stretch, first, index)) return;
  const Wavelet wavelet = {words, words_in_level(blocks), LEVELS};
  const CutRanks full = cut_ranks(statistic, sliding.window);
  Key low;
  Key high;
  const CutRanks ranks = find_cuts(wavelet, statistic, full, index, &low, &high);
  const Cuts found = {value_of(low), value_of(high), ranks.count, ranks.low};
  if (is_mean) {
    cuts[index] = found;
  } else {
    store_result(&job, &stretch, index, found.count, quantile_of(found, ranks.weight));
  }
}

kernel WORK_GROUP(GROUP_ITEMS) void sum_tile(JOB_PARAMETERS, Tiling tiling,
                                             BUFFER(const REAL, samples),
                                             BUFFER(const Cuts, cuts)) {
  local MeanScratch scratch;
  const Job job = JOB_OF_PARAMETERS;
  const Tile tile = tile_at(tiling, get_group_id(0));
  if (tile.windows == 0) return;
  APPLY_OFFSET(samples);
  APPLY_OFFSET(cuts);
  const long start = get_group_id(0) * tiling.pitch;
  store_means(&job, tile, samples + start, cuts + start, &scratch);
}
