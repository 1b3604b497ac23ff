// A bitonic sort for CPUs. One work-item sorts a private array of vectors: one row in each lane, so
// that no word ever changes lanes. The length is a run-time argument.
//
// Define these before including the file:
//   LANE_WORDS  a vector of unsigned integers, such as uint8.
//   BLOCK_LOG2  log2 of the vectors that are sorted in registers: 4 for uint8, 3 for ulong8.
#ifndef SORT_LANE_BITONIC_H
#define SORT_LANE_BITONIC_H

#include "clsift/private_sort.h"
#include "common/rows.h"

#define BLOCK_WORDS (1 << BLOCK_LOG2)
#define PASS_LEVELS 3
#define MOST_HELD (BLOCK_LOG2 > PASS_LEVELS ? BLOCK_WORDS : 1 << PASS_LEVELS)

// The power of two that the array of sort_lanes must hold.
INLINE uint padded_length(uint length) {
  return length <= BLOCK_WORDS ? BLOCK_WORDS : 2U << (31 - clz(length - 1));
}

INLINE void sort_block(LANE_WORDS* words) {
  LANE_WORDS held[BLOCK_WORDS];
#pragma unroll
  for (int i = 0; i < BLOCK_WORDS; ++i) held[i] = words[i];
  CLSIFT_SORT_NETWORK(LANE_WORDS, held, BLOCK_WORDS);
#pragma unroll
  for (int i = 0; i < BLOCK_WORDS; ++i) words[i] = held[i];
}

// Runs the top `levels` levels of a merge of 2^span_log2 words. The first level of a whole merge is
// mirrored, so that all runs ascend and each comparator is a plain min and max.
INLINE void merge_pass(LANE_WORDS* words, uint span_log2, int levels, bool mirrored) {
  const size_t stride = (size_t)1 << (span_log2 - levels);
  const int count = 1 << levels;
  for (size_t offset = 0; offset < stride; ++offset) {
    LANE_WORDS* const lower = words + offset;
    LANE_WORDS* const upper = words + (mirrored ? stride - 1 - offset : offset);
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
        if (i < partner && partner < count) {
          CLSIFT_COMPARE_EXCHANGE(LANE_WORDS, held[i], held[partner]);
        }
      }
    }
#pragma unroll
    for (int i = 0; i < MOST_HELD; ++i) {
      if (i < count) (i < count / 2 ? lower : upper)[i * stride] = held[i];
    }
  }
}

// Merges two sorted halves of 2^span_log2 words, of which those from `length` on are padding. It
// goes depth first, so that the lower levels find their words in the cache.
INLINE void merge_lanes(LANE_WORDS* words, uint span_log2, uint length) {
  const uint first_levels = (span_log2 - BLOCK_LOG2 - 1) % PASS_LEVELS + 1;
  if (first_levels == 1) merge_pass(words, span_log2, 1, true);
  if (first_levels == 2) merge_pass(words, span_log2, 2, true);
  if (first_levels == 3) merge_pass(words, span_log2, 3, true);
  for (uint start = 0; start < length; start += BLOCK_WORDS) {
    for (uint part_log2 = span_log2 - first_levels; part_log2 > BLOCK_LOG2;
         part_log2 -= PASS_LEVELS) {
      if (start % (1U << part_log2) == 0) merge_pass(words + start, part_log2, PASS_LEVELS, false);
    }
    merge_pass(words + start, BLOCK_LOG2, BLOCK_LOG2, false);
  }
}

// Sorts the first `length` words of each lane, and overwrites those up to padded_length(length).
static __attribute__((noinline)) void sort_lanes(LANE_WORDS* words, uint length) {
  const uint padded = padded_length(length);
  for (uint i = length; i < padded; ++i) words[i] = ~(LANE_WORDS)0;
  for (uint end = BLOCK_WORDS; end <= padded; end += BLOCK_WORDS) {
    if (end - BLOCK_WORDS < length) sort_block(words + end - BLOCK_WORDS);
    for (uint span_log2 = BLOCK_LOG2 + 1; end % (1U << span_log2) == 0; ++span_log2) {
      const uint span = 1U << span_log2;
      const uint start = end - span;
      if (start + span / 2 < length)
        merge_lanes(words + start, span_log2, min(span, length - start));
    }
  }
}

#endif
