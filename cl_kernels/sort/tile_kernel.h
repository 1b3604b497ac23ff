// The kernel for GPUs, around the sort_runs of a variant.
//
// One work-group sorts TILE_ROWS neighbouring rows, each padded to a run of its tile. It reads
// them whole before it writes, so an output may be its input. One work-item sorts ITEM_WORDS words;
// for loading and storing, neighbouring work-items take neighbours in memory, in either layout.
#ifndef SORT_TILE_KERNEL_H
#define SORT_TILE_KERNEL_H

#include "common/tile.h"
#include "sort/words.h"

// The variant's own: it sorts each run, as that of common/tile_bitonic.h does.
INLINE void sort_runs(TILE_WORD* words, local TILE_WORD* tile, uint item);

#define RUN_WORDS (1 << RUN_LOG2)
#define ROWS_LOG2 (TILE_LOG2 - RUN_LOG2)
#define TILE_ROWS (1 << ROWS_LOG2)

// The part of the tile that holds elements and not padding.
typedef struct {
  uint rows;
  uint length;
} Extent;

// A place in the tile, and its offset in an array.
typedef struct {
  uint row;
  uint position;
  long offset;
  uint run_slot;
  uint slot;
} Cell;

// Whether the tile's rows follow each other in memory, so that offsets are small; and unless the
// rows are PADDED, constant.
INLINE bool is_dense(Block block, Extent extent) {
  return block.step == 1 && (TILE_ROWS == 1 || block.row_stride == extent.length) &&
         extent.rows == TILE_ROWS && (PADDED || extent.length == RUN_WORDS);
}

// Cell number `number`, counted in the order of the array's memory.
INLINE Cell cell_at(uint number, Block block, bool dense) {
  const bool across = !dense && abs(block.row_stride) < abs(block.step);
  Cell cell;
  cell.row = across ? number % TILE_ROWS : number / RUN_WORDS;
  cell.position = across ? number / TILE_ROWS : number % RUN_WORDS;
  const uint dense_offset = PADDED ? cell.row * (uint)block.row_stride + cell.position : number;
  cell.offset = dense ? dense_offset : cell.row * block.row_stride + cell.position * block.step;
  cell.run_slot = TILE_SLOT(cell.row << RUN_LOG2);
  cell.slot = TILE_SLOT((cell.row << RUN_LOG2) | cell.position);
  return cell;
}

// The cell that a work-item moves at its turn number `turn`. Its number is the sum of two that
// share no bit, so each member is a sum too, of a part that never changes and one that all share.
INLINE Cell cell_of(uint item, int turn, Block block, bool dense) {
  const Cell own = cell_at(item, block, dense);
  const Cell shared = cell_at(turn * TILE_ITEMS, block, dense);
  const Cell cell = {own.row + shared.row, own.position + shared.position,
                     block.start + own.offset + shared.offset, own.run_slot + shared.run_slot,
                     own.slot + shared.slot};
  return cell;
}

INLINE bool is_inside(Cell cell, Extent extent, bool dense) {
  return (dense || cell.row < extent.rows) && ((dense && !PADDED) || cell.position < extent.length);
}

INLINE void load_cells(local WORDS* tile, global const void* array, uint bytes, Block block,
                       Extent extent, uint item, bool dense) {
  WORDS loaded[ITEM_WORDS];
#pragma unroll
  for (int turn = 0; turn < ITEM_WORDS; ++turn) {
    const Cell cell = cell_of(item, turn, block, dense);
    loaded[turn] = is_inside(cell, extent, dense) ? load_element(array, bytes, cell.offset) : 0;
  }
#pragma unroll
  for (int turn = 0; turn < ITEM_WORDS; ++turn) {
    tile[cell_of(item, turn, block, dense).slot] = loaded[turn];
  }
}

// Copies rows to the tile, which no work-item may still be reading.
INLINE void load_tile(local WORDS* tile, global const void* array, uint bytes, Block block,
                      Extent extent, uint item) {
  if (is_dense(block, extent)) {
    load_cells(tile, array, bytes, block, extent, item, true);
  } else {
    load_cells(tile, array, bytes, block, extent, item, false);
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

// What store_tile writes for a cell.
enum { ITS_WORD, WORD_AT_ITS_SOURCE, ITS_SOURCE };

// `sources` holds, for each cell, the position in its row that the cell's key came from.
typedef struct {
  local const WORDS* tile;
  local const ushort* sources;
  Block positions;
} Result;

INLINE void store_cells(global void* array, uint bytes, Block block, Extent extent, uint item,
                        Result result, int what, bool dense) {
#pragma unroll
  for (int turn = 0; turn < ITEM_WORDS; ++turn) {
    const Cell cell = cell_of(item, turn, block, dense);
    const uint source = what == ITS_WORD ? 0 : result.sources[cell.slot];
    const ulong bits =
        what == ITS_SOURCE
            ? result.positions.start + cell.row * result.positions.row_stride + source
            : result.tile[what == ITS_WORD ? cell.slot : cell.run_slot + TILE_SLOT(source)];
    if (is_inside(cell, extent, dense)) store_element(array, bytes, cell.offset, bits);
  }
}

INLINE void store_tile(global void* array, uint bytes, Block block, Extent extent, uint item,
                       Result result, int what) {
  if (is_dense(block, extent)) {
    store_cells(array, bytes, block, extent, item, result, what, true);
  } else {
    store_cells(array, bytes, block, extent, item, result, what, false);
  }
}

// The position in its row of a work-item's word number `i`.
INLINE uint position_of(uint item, int i) { return item * ITEM_WORDS % RUN_WORDS + i % RUN_WORDS; }

// Reads the work-item's keys as codes, with the highest code for padding.
INLINE void read_codes(WORDS* words, local const WORDS* tile, uint item, uint length,
                       clsift_order order) {
  read_words(words, tile, item);
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) words[i] = encode(words[i], order);
  if (length == RUN_WORDS) return;
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) {
    if (position_of(item, i) >= length) words[i] = ~(WORDS)0;
  }
}

INLINE void make_second_words(WORDS* words, local const ushort* uppers, uint item) {
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) {
    const uint run = item * ITEM_WORDS + i - position_of(item, i);
    const uint position = position_in(words[i], RUN_LOG2);
    const WORDS upper = (uppers + TILE_SLOT(run))[TILE_SLOT(position)];
    words[i] = second_word(upper, position_of(item, i), position, RUN_LOG2);
  }
}

// Sorts codes stably, and leaves the position that each came from in `sources`.
INLINE void sort_sources(WORDS* words, local WORDS* tile, local ushort* sources, uint item) {
  // Until the end, `sources` holds the upper bits for the second pass.
  local ushort* const own = sources + item * (ITEM_WORDS + 1);
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) {
    if (TWO_PASSES) own[i] = upper_bits(words[i], RUN_LOG2);
    words[i] = first_word(words[i], position_of(item, i), RUN_LOG2);
  }
#pragma unroll 1
  for (int pass = 0; pass <= TWO_PASSES; ++pass) {
    if (pass == 1) make_second_words(words, sources, item);
    sort_runs(words, tile, item);
  }
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) own[i] = position_in(words[i], RUN_LOG2);
}

// `group_rows` is TILE_ROWS.
kernel WORK_GROUP(TILE_ITEMS) void sort_rows(SORT_PARAMETERS, long first_position,
                                             long group_rows) {
  local WORDS tile[TILE_SLOTS];
#if STABLE
  local ushort sources[TILE_SLOTS];
#endif
  if (job.length == 0) return;
  APPLY_SORT_OFFSETS;
  const uint item = get_local_id(0);
  const ulong inner_groups = (job.inner_rows + TILE_ROWS - 1) / TILE_ROWS;
  const ulong group = get_group_id(0);
  const ulong outer = group < inner_groups ? 0 : group / inner_groups;
  const long first_row = (group - outer * inner_groups) * TILE_ROWS;
  const Extent extent = {min(job.inner_rows - first_row, (long)TILE_ROWS), job.length};
  Block blocks[ARRAY_COUNT];
  find_blocks(blocks, job, outer, first_row);
  blocks[POSITIONS].start += first_position;
  const clsift_order order = order_of(job);

  WORDS words[ITEM_WORDS];
  load_tile(tile, keys, KEY_BYTES, blocks[KEYS], extent, item);
  read_codes(words, tile, item, extent.length, order);
#if STABLE
  const Result result = {tile, sources, blocks[POSITIONS]};
  sort_sources(words, tile, sources, item);
  barrier(CLK_LOCAL_MEM_FENCE);
#if SORTED_KEY_BYTES
  load_tile(tile, keys, KEY_BYTES, blocks[KEYS], extent, item);
  store_tile(sorted_keys, SORTED_KEY_BYTES, blocks[SORTED_KEYS], extent, item, result,
             WORD_AT_ITS_SOURCE);
#endif
#if VALUE_BYTES
  barrier(CLK_LOCAL_MEM_FENCE);
  load_tile(tile, values, VALUE_BYTES, blocks[VALUES], extent, item);
  store_tile(sorted_values, VALUE_BYTES, blocks[SORTED_VALUES], extent, item, result,
             WORD_AT_ITS_SOURCE);
#endif
#if INDEX_BYTES
  store_tile(indices, INDEX_BYTES, blocks[INDICES], extent, item, result, ITS_SOURCE);
#endif
#else
  const Result result = {tile, 0, blocks[POSITIONS]};
  sort_runs(words, tile, item);
#pragma unroll
  for (int i = 0; i < ITEM_WORDS; ++i) words[i] = decode(words[i], order);
  write_words(words, tile, item);
  barrier(CLK_LOCAL_MEM_FENCE);
  store_tile(sorted_keys, SORTED_KEY_BYTES, blocks[SORTED_KEYS], extent, item, result, ITS_WORD);
#endif
  CLOSING_BARRIER;
}

#endif
