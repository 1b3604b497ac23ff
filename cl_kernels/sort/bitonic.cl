// Sorts rows by a bitonic network. On a CPU one work-item sorts 8 or 4 rows, in the lanes of
// vectors; on a GPU one work-group sorts a tile of rows, in registers and local memory.

#ifdef LANE_WORDS
#include "common/lane_bitonic.h"
#include "sort/lane_kernel.h"

INLINE void order_words(LANE_WORDS* low, LANE_WORDS* high) {
  CLSIFT_COMPARE_EXCHANGE(LANE_WORDS, *low, *high);
}

NOINLINE void sort_lanes(WORDS_SPACE LANE_WORDS* words, uint length) {
  sort_in_lanes(words, length, ~(LANE_WORDS)0);
}
#else
#include "common/tile_bitonic.h"
#include "sort/tile_kernel.h"
#endif
