// What the sieve asks of a window's shape. rectangles.h and footprints.h each answer it.
#ifndef FILTER2D_SIEVE_SHAPE_H
#define FILTER2D_SIEVE_SHAPE_H

#include "filter2d/tile.h"
// Written in the types above.
#include "filter2d/sieve/records.h"

// As calls, the large stages halve the registers that NVIDIA's compiler takes. PoCL needs inlined
// whatever is given local memory.
#ifdef __NV_CL_C_VERSION
#define STAGE NOINLINE
#else
#define STAGE INLINE
#endif

#if ANY_FOOTPRINT
typedef FootprintCounting Counting;
typedef FootprintRanking Ranking;
typedef FootprintScratch Scratch;
typedef uint Place;
#else
typedef RectangleCounting Counting;
typedef RectangleRanking Ranking;
typedef RectangleScratch Scratch;
typedef ushort Place;
#endif

// Loops over these stay rolled: in registers, they halve the rate.
typedef struct {
  int to_pass[ITEM_OUTPUTS];  // Before the lower rank. At -1, only the higher one is to come.
  int counts[ITEM_OUTPUTS];   // Of the window's values; 0 if it has no result.
  Key low[ITEM_OUTPUTS];
  Key high[ITEM_OUTPUTS];
  uint with_two_ranks;  // A bit for each.
} Outputs;

INLINE bool is_pending(const Outputs* outputs, int i, int to_pass) {
  return to_pass + (int)((outputs->with_two_ranks >> i) & 1) >= 0;
}

// The strips of a tile. Those of a slice go row by row, `pitch` apart.
typedef struct {
  uint slices;
  uint rows;
  uint columns;
  uint pitch;
} Strips;

INLINE int flags_above(uint strip, int y) {
  return (strip >> STRIP) + popcount(strip & ((1U << (y % STRIP)) - 1));
}

// A work-item's outputs lie in one column.
INLINE int own_slice(const Tile* tile);
INLINE int own_row(const Tile* tile, int output);
INLINE int own_column(const Tile* tile);

INLINE bool is_output(const Tile* tile, int output) {
  return own_slice(tile) < tile->z.outputs && own_row(tile, output) < tile->y.outputs &&
         own_column(tile) < tile->x.outputs;
}

INLINE Strips strips_of(const Tile* tile);
// From the strips' flags to each window's sum, and where an output's sum then lies.
INLINE void sum_windows(const Tile* tile, local Counting* counting);
INLINE int slot_of_sum(const Tile* tile, int output);

// What is kept of a gathered sample's position, and where once it is ranked.
INLINE Place place_of(const Tile* tile, int z, int y, int x);
INLINE uint slot_of_rank(uint rank);
// Room for CAPACITY words. It may be that of the places, if those are words.
INLINE local uint* spare_words(local Ranking* ranking);

// Takes the outputs past the `count` ranked keys. Says whether any of the group's is still pending.
INLINE bool pass_ranks(const Tile* tile, local Scratch* scratch, global const uint* table,
                       uint count, Outputs* outputs);

#endif
