// The kernel for CPUs, around the sort_lanes of a variant.
//
// A work-group is one work-item. It takes `group_rows` neighbouring rows, and sorts each LANES at
// once, in the lanes of an array of CAPACITY vectors in WORDS_SPACE. It reads rows whole before it
// writes them, so an output may be its input.
#ifndef SORT_LANE_KERNEL_H
#define SORT_LANE_KERNEL_H

#include "sort/lane_io.h"
#include "sort/words.h"

// The variant's own: it sorts the first `length` words of each lane.
NOINLINE void sort_lanes(WORDS_SPACE WORDS* words, uint length);

// The words that sort_lanes may use, however short the rows.
#define LEAST_PITCH (1 << HELD_LOG2)

INLINE void sort_keys(WORDS_SPACE WORDS* keys, uint length, clsift_order order) {
  for (uint i = 0; i < length; ++i) keys[i] = encode(keys[i], order);
  sort_lanes(keys, length);
  for (uint i = 0; i < length; ++i) keys[i] = decode(keys[i], order);
}

// Sorts `keys` stably, and leaves the position that each came from in `sources`.
INLINE void sort_sources(WORDS_SPACE WORDS* sources, WORDS_SPACE const WORDS* keys, uint length,
                         clsift_order order) {
  const uint bits = 32 - clz(max(length - 1, 1U));
  for (uint i = 0; i < length; ++i) sources[i] = first_word(encode(keys[i], order), i, bits);
  sort_lanes(sources, length);
  for (uint i = 0; i < length; ++i) sources[i] = position_in(sources[i], bits);
  if (!TWO_PASSES) return;
  for (uint i = 0; i < length; ++i) {
    const WORDS upper = upper_bits(encode(gather(keys, sources + i), order), bits);
    sources[i] = second_word(upper, i, sources[i], bits);
  }
  sort_lanes(sources, length);
  for (uint i = 0; i < length; ++i) sources[i] = position_in(sources[i], bits);
}

kernel WORK_GROUP(1) void sort_rows(SORT_PARAMETERS, long first_position, long group_rows) {
  if (job.length == 0) return;
  APPLY_SORT_OFFSETS;
  const ulong inner_groups = (job.inner_rows + group_rows - 1) / group_rows;
  const long first_row = get_group_id(0) % inner_groups * group_rows;
  const long end_row = min(first_row + group_rows, job.inner_rows);
  Block blocks[ARRAY_COUNT];
  find_blocks(blocks, job, get_group_id(0) / inner_groups, first_row);
  blocks[POSITIONS].start += first_position;
  const clsift_order order = order_of(job);
  const uint length = job.length;
  const uint pitch = 2U << (31 - clz(max(length, (uint)LEAST_PITCH) - 1));
  const long rows_at_once =
      LANES * (job.is_interleaved != 0 ? min(CAPACITY / pitch, (uint)MOST_BUNDLES) : 1);

  LARGE_ARRAY(WORDS_SPACE WORDS, words, CAPACITY);
#if STABLE
  LARGE_ARRAY(WORDS_SPACE WORDS, sources, CAPACITY);
#else
  WORDS_SPACE const WORDS* const sources = 0;
#endif
  for (long row = first_row; row < end_row; row += rows_at_once) {
    const Bundles bundles = {min(end_row - row, rows_at_once), length, pitch};
    load_bundles(words, keys, KEY_BYTES, blocks[KEYS], bundles);
    for (uint bundle = 0; bundle * LANES < bundles.rows; ++bundle) {
#if STABLE
      sort_sources(sources + bundle * pitch, words + bundle * pitch, length, order);
#else
      sort_keys(words + bundle * pitch, length, order);
#endif
    }
    if (!STABLE || SORTED_KEY_BYTES != 0) {
      store_bundles((Result){words, sources, 0, 0}, sorted_keys, KEY_BYTES, blocks[SORTED_KEYS],
                    bundles);
    }
    if (STABLE && VALUE_BYTES != 0) {
      load_bundles(words, values, VALUE_BYTES, blocks[VALUES], bundles);
      store_bundles((Result){words, sources, 0, 0}, sorted_values, VALUE_BYTES,
                    blocks[SORTED_VALUES], bundles);
    }
    if (STABLE && INDEX_BYTES != 0) {
      const Result positions = {sources, 0, blocks[POSITIONS].start, blocks[POSITIONS].row_stride};
      store_bundles(positions, indices, INDEX_BYTES, blocks[INDICES], bundles);
    }
#pragma unroll
    for (int array = 0; array < ARRAY_COUNT; ++array) {
      blocks[array].start += rows_at_once * blocks[array].row_stride;
    }
  }
}

#endif
