// Bitonic merges and sorts for CPUs. One work-item works in an array of vectors: one row in each
// lane, so that no word ever changes lanes. The length is a run-time argument.
//
// Its parameters are macros:
//   LANE_WORDS    a vector type, such as uint8.
//   WORDS_SPACE   where the array lies: private or local.
//   HELD_LOG2     log2 of the vectors that fit the registers: 4 for uint8, 3 for ulong8.
#ifndef COMMON_LANE_BITONIC_H
#define COMMON_LANE_BITONIC_H

#include "clsift/private_sort.h"
#include "common/rows.h"

// The program's own: it puts the lesser in `low`, and the greater in `high`.
INLINE void order_words(LANE_WORDS* low, LANE_WORDS* high);

#define HELD_WORDS (1 << HELD_LOG2)
#define PASS_LEVELS 3
#define MOST_HELD (HELD_LOG2 > PASS_LEVELS ? HELD_WORDS : 1 << PASS_LEVELS)

// Runs the top `levels` levels of a merge of 2^span_log2 words. The first level of a whole merge is
// mirrored, so that all runs ascend and each comparator is a plain min and max.
INLINE void merge_pass(WORDS_SPACE LANE_WORDS* words, uint span_log2, int levels, bool mirrored) {
  const size_t stride = (size_t)1 << (span_log2 - levels);
  const int count = 1 << levels;
  for (size_t offset = 0; offset < stride; ++offset) {
    WORDS_SPACE LANE_WORDS* const lower = words + offset;
    WORDS_SPACE LANE_WORDS* const upper = words + (mirrored ? stride - 1 - offset : offset);
    LANE_WORDS held[MOST_HELD];
#pragma unroll
    for (int i = 0; i < MOST_HELD; ++i) {
      if (i < count) held[i] = (i < count / 2 ? lower : upper)[i * stride];
    }
#pragma unroll
    for (int distance = MOST_HELD / 2; distance > 0; distance /= 2) {
#pragma unroll
      for (int i = 0; i < MOST_HELD; ++i) {
        const int partner = i ^ (mirrored && distance == count / 2 ? count - 1 : distance);
        if (i < partner && partner < count) order_words(held + i, held + partner);
      }
    }
#pragma unroll
    for (int i = 0; i < MOST_HELD; ++i) {
      if (i < count) (i < count / 2 ? lower : upper)[i * stride] = held[i];
    }
  }
}

// Sorts 2^span_log2 words: two sorted halves if `mirrored`, else a bitonic sequence. It goes depth
// first, so that the lower levels find their words in the cache.
INLINE void merge_levels(WORDS_SPACE LANE_WORDS* words, uint span_log2, uint length,
                         bool mirrored) {
  const uint first_levels = (span_log2 - HELD_LOG2 - 1) % PASS_LEVELS + 1;
  if (first_levels == 1) merge_pass(words, span_log2, 1, mirrored);
  if (first_levels == 2) merge_pass(words, span_log2, 2, mirrored);
  if (first_levels == 3) merge_pass(words, span_log2, 3, mirrored);
  for (uint start = 0; start < length; start += HELD_WORDS) {
    for (uint part_log2 = span_log2 - first_levels; part_log2 > HELD_LOG2;
         part_log2 -= PASS_LEVELS) {
      if (start % (1U << part_log2) == 0) merge_pass(words + start, part_log2, PASS_LEVELS, false);
    }
    merge_pass(words + start, HELD_LOG2, HELD_LOG2, false);
  }
}

// Merges two sorted halves of 2^span_log2 words, of which those from `length` on are padding.
INLINE void merge_lanes(WORDS_SPACE LANE_WORDS* words, uint span_log2, uint length) {
  merge_levels(words, span_log2, length, true);
}

// Batcher's odd-even merge sort.
INLINE void sort_registers(LANE_WORDS* held) {
#pragma unroll
  for (int step = 0; step < HELD_LOG2 * HELD_LOG2; ++step) {
    const int merge = step / HELD_LOG2, level = step % HELD_LOG2, distance = (1 << merge) >> level;
#pragma unroll
    for (int low = 0; low < HELD_WORDS; ++low) {
      if (distance > 0 && low + distance < HELD_WORDS && clsift_detail_leads(merge, level, low))
        order_words(held + low, held + low + distance);
    }
  }
}

// The power of two that the array of sort_in_lanes must hold.
INLINE uint padded_length(uint length) {
  return length <= HELD_WORDS ? HELD_WORDS : 2U << (31 - clz(length - 1));
}

INLINE void sort_held(WORDS_SPACE LANE_WORDS* words) {
  LANE_WORDS held[HELD_WORDS];
#pragma unroll
  for (int i = 0; i < HELD_WORDS; ++i) held[i] = words[i];
  sort_registers(held);
#pragma unroll
  for (int i = 0; i < HELD_WORDS; ++i) words[i] = held[i];
}

// Sorts the first `length` words of each lane, and overwrites those up to padded_length(length).
INLINE void sort_in_lanes(WORDS_SPACE LANE_WORDS* words, uint length, LANE_WORDS highest) {
  const uint padded = padded_length(length);
  for (uint i = length; i < padded; ++i) words[i] = highest;
  for (uint end = HELD_WORDS; end <= padded; end += HELD_WORDS) {
    if (end - HELD_WORDS < length) sort_held(words + end - HELD_WORDS);
    for (uint span_log2 = HELD_LOG2 + 1; end % (1U << span_log2) == 0; ++span_log2) {
      const uint span = 1U << span_log2;
      const uint start = end - span;
      if (start + span / 2 < length)
        merge_lanes(words + start, span_log2, min(span, length - start));
    }
  }
}

#endif
