// What the host tells the kernels of filter2d. The host includes this file too.
#ifndef FILTER2D_ARGUMENTS_H
#define FILTER2D_ARGUMENTS_H

// As CLSIFT_MAX_WINDOW_SIDE. Sixteen bits then count a window's values.
enum { LONGEST_SIDE = 255 };

// So many rows and columns of outputs share one byte of a buffer of gaps.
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

// Memory runs along x, if along either.
typedef struct {
  Axis y;
  Axis x;
  cl_ulong fill_bits;  // The padding of EDGE_CONSTANT, and NaN for EDGE_SHRINK.
  cl_long share;       // A linear quantile in units of 2^-16, if it is a multiple of that; else -1.
  cl_int edge;
  cl_int residual;
} Sliding2d;

typedef struct {
  cl_long count;  // Of the tiles in all images,
  cl_long down;   // and in one.
  cl_long across;
  cl_int height;  // Of a whole tile, in outputs.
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

#endif
