// Sorts rows by a bitonic network. On a CPU one work-item sorts 8 or 4 rows, in the lanes of
// vectors; on a GPU one work-group sorts a tile of rows, in registers and local memory.

#ifdef LANE_WORDS
#include "clsift/private_sort.h"
#include "common/lane_bitonic.h"
#include "sort/lane_kernel.h"

INLINE void order_words(LANE_WORDS* low, LANE_WORDS* high) {
  CLSIFT_COMPARE_EXCHANGE(LANE_WORDS, *low, *high);
}

// The power of two that the array of sort_lanes must hold.
INLINE uint padded_length(uint length) {
  return length <= HELD_WORDS ? HELD_WORDS : 2U << (31 - clz(length - 1));
}

INLINE void sort_held(WORDS_SPACE LANE_WORDS* words) {
  LANE_WORDS held[HELD_WORDS];
#pragma unroll
  for (int i = 0; i < HELD_WORDS; ++i) held[i] = words[i];
  CLSIFT_SORT_NETWORK(LANE_WORDS, held, HELD_WORDS);
#pragma unroll
  for (int i = 0; i < HELD_WORDS; ++i) words[i] = held[i];
}

// Sorts the first `length` words of each lane, and overwrites those up to padded_length(length).
NOINLINE void sort_lanes(WORDS_SPACE LANE_WORDS* words, uint length) {
  const uint padded = padded_length(length);
  for (uint i = length; i < padded; ++i) words[i] = ~(LANE_WORDS)0;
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
#else
#include "common/tile_bitonic.h"
#include "sort/tile_kernel.h"
#endif
