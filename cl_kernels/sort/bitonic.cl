// Sorts rows by a bitonic network. On a CPU one work-item sorts 8 rows, in the lanes of vectors; on
// a GPU one work-group sorts a tile of rows, in registers and local memory.

#ifdef LANE_WORDS
#include "sort/lane_bitonic.h"
// The kernel calls the sort above.
#include "sort/lane_kernel.h"
#else
#include "sort/tile_bitonic.h"
// The kernel calls the sort above.
#include "sort/tile_kernel.h"
#endif
