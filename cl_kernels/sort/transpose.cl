// Copies keys from one layout to another: the kernel of the networks, with no network. A work-group
// moves a tile of neighbouring rows, and reads and writes it each in the order of its memory.

#ifdef LANE_WORDS
#include "sort/lane_kernel.h"
NOINLINE void sort_lanes(WORDS_SPACE WORDS* words, uint length) {}
#else
#include "sort/tile_kernel.h"
INLINE void sort_runs(TILE_WORD* words, local TILE_WORD* tile, uint item) {}
#endif
