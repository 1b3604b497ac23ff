// What the kernels of `general` keep in memory that the host must make room for. The host includes
// this file too, for each Real and GROUP_SIZE.
#ifndef FILTER_GENERAL_RECORDS_H
#define FILTER_GENERAL_RECORDS_H

// A window's cuts are its lowest and its highest kept value. Those of an empty window are equal, or
// NaN.
typedef struct __attribute__((aligned(sizeof(Real) == 4 ? 16 : 8))) {
  Real low;
  Real high;
  cl_uint count;
  cl_uint low_rank;
} Cuts;

// Of a path of steps.h.
typedef struct __attribute__((aligned(16))) {
  cl_long number;  // Of the first query at this step, or later.
  Real moved;      // The sample that came in or went out on the way here.
} Step;

// A code of local_wavelet.cl is a sample's rank in the tile, under a bit that is set if the sample
// is missing.
enum { TILE_LEVELS = TILE_LOG2 + 1, TILE_LEVEL_WORDS = WORDS_IN_LEVEL(GROUP_SIZE * ITEM_CODES) };

// No kernel needs more local memory than this.
typedef struct {
  cl_ushort16 item_codes[GROUP_SIZE];
  LevelWord words[TILE_LEVELS * TILE_LEVEL_WORDS];
  Key sorted[GROUP_SIZE * (ITEM_CODES + 1)];  // A tile of common/tile.h.
  cl_uint scan[SCAN_SLOTS(GROUP_SIZE)];
} SelectScratch;

#endif
