// Sorts short rows by odd-even transposition: as many rounds as a row has words, in which the even
// and the odd pairs of neighbours take turns to be ordered. On a CPU one work-item sorts 8 rows, in
// the lanes of vectors; on a GPU it sorts the whole rows that its registers hold.

#include "clsift/private_sort.h"

#ifdef LANE_WORDS
#include "sort/lane_kernel.h"

// One sweep makes an even round and the odd round after it, which halves the loads and stores.
NOINLINE void sort_lanes(WORDS_SPACE LANE_WORDS* words, uint length) {
  if (length % 2 != 0) words[length] = ~(LANE_WORDS)0;
  for (uint round = 0; round < length; round += 2) {
    LANE_WORDS carried = words[1];
    CLSIFT_COMPARE_EXCHANGE(LANE_WORDS, words[0], carried);
    size_t i = 2;
    for (; i < length; i += 2) {
      LANE_WORDS low = words[i];
      LANE_WORDS high = words[i + 1];
      CLSIFT_COMPARE_EXCHANGE(LANE_WORDS, low, high);
      words[i - 1] = min(carried, low);
      words[i] = max(carried, low);
      carried = high;
    }
    words[i - 1] = carried;
  }
}

#else
#include "sort/tile_kernel.h"

// Orders every other pair of neighbours within a run, from word `first` on.
INLINE void order_neighbours(TILE_WORD* words, int first) {
#pragma unroll
  for (int i = first; i + 1 < ITEM_WORDS; i += 2) {
    if ((i + 1) % (1 << RUN_LOG2) != 0) CLSIFT_COMPARE_EXCHANGE(TILE_WORD, words[i], words[i + 1]);
  }
}

INLINE void sort_runs(TILE_WORD* words, local TILE_WORD* tile, uint item) {
#pragma unroll 1
  for (int round = 0; round < (1 << RUN_LOG2); round += 2) {
    order_neighbours(words, 0);
    order_neighbours(words, 1);
  }
}

#endif
