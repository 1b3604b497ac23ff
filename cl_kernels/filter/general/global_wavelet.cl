// The filter for a GPU, for windows of any width: a wavelet matrix of the keys themselves, in
// global memory, built with one launch a level. One work-group takes a tile of TILE_WORDS, and one
// work-item ITEM_CODES of them. Then one work-item looks up one window, and for a mean one
// work-group sums a tile of windows.
//
// `tile_zeros` is [level][tile]. Each launch counts the zeros of the next level's tiles.
#include "filter/general/sliding_run.h"
#if SUM_WORDS > 1  // Else the sums have brought this scan.
#define SCAN_TYPE ulong
#include "common/scan.h"
#endif

#define TILE_WORD Key
#define ITEM_LOG2 4
#include "common/tile.h"

#define WAVELET_SPACE global
#define DESCENT_UNROLL 4
#include "filter/general/wavelet.h"

#define LEVELS (REAL_BITS + 1)

// One scan adds up several counts, as fields of a ulong. A chunk has under 2^CHUNK_BITS keys.
#define CHUNK_BITS 25
#define FIELD(fields, index, bits) ((uint)((fields) >> ((index) * (bits))) & ((1U << (bits)) - 1))

INLINE uint words_in_level(uint tiles) { return WORDS_IN_LEVEL(tiles * TILE_WORDS); }

// The bits of a key that are all set if it has a 1 at this level; none past the last level.
INLINE Key level_bits(int level) {
  if (level == LEVELS) return 0;
  return level == 0 ? MISSING : (Key)1 << (REAL_BITS - level);
}

INLINE bool has_zero(Key key, Key bits) { return (~key & bits) != 0; }

kernel WORK_GROUP(GROUP_SIZE) void load_keys(JOB_PARAMETERS, long first, uint tiles,
                                             BUFFER(Real, samples), BUFFER(Key, keys),
                                             BUFFER(uint, tile_zeros)) {
  local ulong scratch[SCAN_SLOTS(GROUP_SIZE)];
  if (tiles == 0) return;
  const Job job = JOB_OF_PARAMETERS;
  APPLY_OFFSET(samples);
  APPLY_OFFSET(keys);
  APPLY_OFFSET(tile_zeros);
  const uint tile = get_group_id(0);
  Segment segment = {0};
  uint present = 0;
  for (uint i = tile * TILE_WORDS + group_item(); i < (tile + 1) * TILE_WORDS; i += GROUP_SIZE) {
    const Real sample = next_sample(&job, &segment, first, i);
    if (samples) samples[i] = sample;
    keys[i] = key_of(sample);
    present += sample == sample;
  }
  ulong total;
  group_scan_ulong(present, GROUP_SIZE, scratch, &total);
  for (uint level = group_item(); level < LEVELS; level += GROUP_SIZE) {
    tile_zeros[level * tiles + tile] = level == 0 ? total : 0;
  }
  CLOSING_BARRIER;
}

// Writes out a tile that is already split. Its zeros and its ones each reach up to two tiles of
// the next level, whose zeros it counts.
INLINE void write_split(local const Key* tile, uint zeros, uint zeros_start, uint ones_start,
                        Key next_bits, global Key* target, global uint* next_tile_zeros,
                        local ulong* scratch) {
  const uint zeros_tile = zeros_start / TILE_WORDS;
  const uint ones_tile = ones_start / TILE_WORDS;
  ulong counts = 0;  // 16 bits for each of the four tiles.
#pragma unroll 4
  for (uint round = 0; round < ITEM_CODES; ++round) {
    const uint i = round * GROUP_SIZE + group_item();
    const bool is_one = i >= zeros;
    const uint position = i + (is_one ? ones_start - zeros : zeros_start);
    const Key key = tile[TILE_SLOT(i)];
    if (next_bits != 0) target[position] = key;
    const uint field = position / TILE_WORDS - (is_one ? ones_tile - 2 : zeros_tile);
    counts += (ulong)has_zero(key, next_bits) << (16 * field);
  }
  ulong total;
  group_scan_ulong(counts, GROUP_SIZE, scratch, &total);
  const uint field = group_item();
  if (field < 4 && FIELD(total, field, 16) > 0) {
    atomic_add(next_tile_zeros + (field < 2 ? zeros_tile : ones_tile) + field % 2,
               FIELD(total, field, 16));
  }
}

kernel WORK_GROUP(GROUP_SIZE) void build_level(int level, uint tiles, BUFFER(const Key, source),
                                               BUFFER(Key, target), BUFFER(uint, tile_zeros),
                                               BUFFER(LevelWord, words)) {
  local Key keys[TILE_SLOTS];
  local ulong scratch[SCAN_SLOTS(GROUP_SIZE)];
  if (tiles == 0) return;
  APPLY_OFFSET(source);
  APPLY_OFFSET(target);
  APPLY_OFFSET(tile_zeros);
  APPLY_OFFSET(words);
  const uint tile = get_group_id(0);
  const uint item = group_item();
  source += tile * TILE_WORDS + item;
  tile_zeros += level * tiles;
  words += level * words_in_level(tiles);

  Key own[ITEM_CODES];
#pragma unroll
  for (int i = 0; i < ITEM_CODES; ++i) own[i] = source[i * GROUP_SIZE];
  uint earlier_zeros = 0;
  uint all_zeros = 0;
#pragma unroll 8
  for (uint other = item; other < tiles; other += GROUP_SIZE) {
    const uint count = tile_zeros[other];
    earlier_zeros += other < tile ? count : 0;
    all_zeros += count;
  }
#pragma unroll
  for (int i = 0; i < ITEM_CODES; ++i) keys[TILE_SLOT(i * GROUP_SIZE + item)] = own[i];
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
  const ulong counts = ((ulong)popcount(zeros) << (2 * CHUNK_BITS)) |
                       ((ulong)earlier_zeros << CHUNK_BITS) | all_zeros;
  ulong total;
  uint next_zero = FIELD(group_scan_ulong(counts, GROUP_SIZE, scratch, &total), 2, CHUNK_BITS);
  all_zeros = FIELD(total, 0, CHUNK_BITS);
  earlier_zeros = FIELD(total, 1, CHUNK_BITS);
  const uint own_zeros = FIELD(total, 2, CHUNK_BITS);
  record_zeros(words, get_global_id(0), zeros, earlier_zeros + next_zero);
  if (get_global_id(0) == 0) record_end(words + words_in_level(tiles) - 1, all_zeros);

  uint next_one = own_zeros + item * ITEM_CODES - next_zero;
#pragma unroll
  for (int i = 0; i < ITEM_CODES; ++i) {
    const uint position = (zeros & (1U << i)) != 0 ? next_zero++ : next_one++;
    keys[TILE_SLOT(position)] = own[i];
  }
  synchronize();
  write_split(keys, own_zeros, earlier_zeros, all_zeros + tile * TILE_WORDS - earlier_zeros,
              level_bits(level + 1), target, tile_zeros + tiles, scratch);
  CLOSING_BARRIER;
}

// A mean leaves its cuts for sum_tile; a quantile is stored at once.
kernel WORK_GROUP(GROUP_SIZE) void select_in_chunk(JOB_PARAMETERS, long first, uint windows,
                                                   uint tiles, BUFFER(const LevelWord, words),
                                                   BUFFER(Cuts, cuts)) {
  const uint index = get_global_id(0);
  if (index >= windows) return;
  const Job job = JOB_OF_PARAMETERS;
  APPLY_OFFSET(words);
  APPLY_OFFSET(cuts);
  Segment segment = {0};
  if (!is_mean(statistic) && !follow(&job, &segment, first, index)) return;
  const Wavelet wavelet = {words, words_in_level(tiles), LEVELS};
  const Ranks full = ranks_of(statistic, sliding.window);
  Key low;
  Key high;
  const Ranks ranks = find_cuts(wavelet, statistic, full, index, &low, &high);
  const Cuts found = {value_of(low), value_of(high), ranks.count, ranks.low};
  if (is_mean(statistic)) {
    cuts[index] = found;
  } else {
    store_result(&job, &segment, index, found.count, window_quantile(found, weight_of(ranks)));
  }
}

kernel WORK_GROUP(GROUP_SIZE) void sum_tile(JOB_PARAMETERS, TapeTiling tiling,
                                            BUFFER(const Real, samples), BUFFER(const Cuts, cuts)) {
  local MeanScratch scratch;
  const Job job = JOB_OF_PARAMETERS;
  const Tile tile = tile_at(tiling, get_group_id(0));
  if (tile.windows == 0) return;
  APPLY_OFFSET(samples);
  APPLY_OFFSET(cuts);
  const long start = get_group_id(0) * tiling.pitch;
  Run run = {&job, tile.first, samples + start};
  store_means(&job, &run, tile.windows, cuts + start, &scratch);
}
