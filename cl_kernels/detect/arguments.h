// What the host tells the kernels of detect. The host includes this file too.
#ifndef DETECT_ARGUMENTS_H
#define DETECT_ARGUMENTS_H

// The most rows that a work-item of across.h takes, and the units that a work-group numbers.
enum { TILE_ROWS = 1024, TILE_UNITS = 2048 };

// Rows that lie side by side; see across.h.
typedef struct {
  cl_long rows;   // That are adjacent in memory.
  cl_long tiles;  // That they fill.
  cl_long fold;   // Positions in a memory line.
} Abreast;

// The upper limit of all rows and right after it the lower one, both of the input's type.
typedef struct {
  cl_ulong room[2];
} SharedLimits;

#endif
