// Copies keys from one layout to another: the kernel of the networks, with no network. A work-group
// moves a tile of neighbouring rows, and reads and writes it each in the order of its memory.

#ifdef LANE_WORDS
#define sort_lanes(words, length)
#include "sort/lane_kernel.h"
#else
#define sort_runs(words, tile, item)
#include "sort/tile_kernel.h"
#endif
