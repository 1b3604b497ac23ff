// The kernel for CPUs, around the sort_lanes of a variant.
//
// A work-group is one work-item. It takes `group_rows` neighbouring rows, and sorts each 8 at
// once, in the lanes of a private array of CAPACITY vectors. It reads rows whole before it writes
// them, so an output may be its input.
#ifndef SORT_LANE_KERNEL_H
#define SORT_LANE_KERNEL_H

#define WORDS LANE_WORDS
#define CODES JOIN(CODE, 8)
#include "sort/lane_io.h"
#include "sort/words.h"

// Sorts `keys` stably, and leaves the position that each came from in `sources`.
INLINE void sort_sources(WORDS* sources, const WORDS* keys, uint length, clsift_order order) {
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
  Band bands[ARRAY_COUNT];
  find_bands(bands, job, get_group_id(0) / inner_groups, first_row);
  bands[POSITIONS].start += first_position;
  const clsift_order order = order_of(job);
  const uint length = job.length;

  WORDS words[CAPACITY];
#if STABLE
  WORDS sources[CAPACITY];
#endif
  for (long row = first_row; row < end_row; row += LANES) {
    const uint count = min(end_row - row, (long)LANES);
    load_lanes(words, keys, KEY_BYTES, bands[KEYS], count, length);
#if STABLE
    sort_sources(sources, words, length, order);
#if WRITES_KEYS
    store_lanes(words, sources, sorted_keys, KEY_BYTES, bands[SORTED_KEYS], count, length, 0, 0);
#endif
#if VALUE_BYTES
    load_lanes(words, values, VALUE_BYTES, bands[VALUES], count, length);
    store_lanes(words, sources, sorted_values, VALUE_BYTES, bands[SORTED_VALUES], count, length, 0,
                0);
#endif
#if INDEX_BYTES
    store_lanes(sources, 0, indices, INDEX_BYTES, bands[INDICES], count, length,
                bands[POSITIONS].start, bands[POSITIONS].row_stride);
#endif
#else
    for (uint i = 0; i < length; ++i) words[i] = encode(words[i], order);
    sort_lanes(words, length);
    for (uint i = 0; i < length; ++i) words[i] = decode(words[i], order);
    store_lanes(words, 0, sorted_keys, KEY_BYTES, bands[SORTED_KEYS], count, length, 0, 0);
#endif
#pragma unroll
    for (int array = 0; array < ARRAY_COUNT; ++array)
      bands[array].start += LANES * bands[array].row_stride;
  }
}

#endif
