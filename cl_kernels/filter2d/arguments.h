// What the host tells the kernels of filter2d. The host includes this file too.
#ifndef FILTER2D_ARGUMENTS_H
#define FILTER2D_ARGUMENTS_H

// As CLSIFT_MAX_WINDOW_SIDE. Sixteen bits then count a window's values.
enum { LONGEST_SIDE = 255 };

// So many rows and columns of a slice's outputs share one byte of a buffer of gaps.
enum { GAP_CELL = 32 };

typedef struct {
  cl_long samples;
  cl_long outputs;
  cl_long input_step;
  cl_long output_step;
  cl_long lead;   // Output j comes from samples j - lead to j - lead + window - 1,
  cl_int before;  // and belongs to sample j - lead + before.
  cl_int window;
} Axis;

// A volume has *slices* along z, and an image has one. Memory runs along x, if along any.
typedef struct {
  Axis z;
  Axis y;
  Axis x;
  cl_ulong fill_bits;  // The padding of EDGE_CONSTANT, and NaN for EDGE_SHRINK.
  cl_long share;       // A linear quantile in units of 2^-16, if it is a multiple of that; else -1.
  cl_long sign_bit;    // Of a signed input of 8 or 16 bits; else 0.
  cl_int edge;
  cl_int residual;
  cl_int cells;  // Of the footprint,
  cl_int bars;   // and its bars, where a kernel gets them.
} SlidingAxes;

// Cells of a footprint that lie under each other, from the row `top` to just above `bottom`.
typedef struct {
  cl_short z;
  cl_short x;
  cl_short top;
  cl_short bottom;
} Bar;

typedef struct {
  cl_long count;  // Of the tiles in all images,
  cl_long deep;   // and in one.
  cl_long down;
  cl_long across;
  cl_long depth;  // Of a whole tile, in outputs.
  cl_int height;
  cl_int width;
} ImageTiling;

// Where the arrays of bitsets.cl lie in a work-item's part of the workspace, in bytes. The sort's
// scratch takes the place of the last two.
typedef struct {
  cl_long samples;
  cl_long sorted;
  cl_long ranks;
  cl_long sets;
  cl_long words;
  cl_long end;
} BitsetOffsets;

// For bitsets.cl: the most outputs along a tile's side, and those that it counts for at once.
enum { LONGEST_BITSET_TILE = 128, COUNT_LANES = 16 };

// For histograms.cl: the outputs across a tile, and the bins of each of its two levels.
enum { HISTOGRAM_TILE_WIDTH = 512, BINS = 16 };

// For walk.h: the outputs of a patch in one lane, and the ranks of a block.
enum { PATCH_OUTPUTS = 32, BLOCK_RANKS = 32 };

// For walk.cl: a tile has fewer samples than 2 to this power.
enum { WALK_RANK_BITS = 17 };

// The sides of a patch of walk.cl, its width in vectors, and where its arrays lie, as above.
typedef struct {
  cl_long places;
  cl_long entries;
  cl_long end;
  cl_int patch_height;
  cl_int patch_width;
} WalkShape;

#endif
