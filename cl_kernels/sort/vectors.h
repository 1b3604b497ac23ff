// Moves vectors of neighbouring elements of any size between global memory and LANE_WORDS.
#ifndef SORT_VECTORS_H
#define SORT_VECTORS_H

#include "sort/job.h"

#define LANES 8
// The networks get theirs from the host, and the merge compares codes.
#ifndef LANE_WORDS
#define LANE_WORDS JOIN(CODE, 8)
#endif
#define WORDS LANE_WORDS

INLINE WORDS load_adjacent(global const void* array, uint bytes, long offset) {
  if (bytes == 1) return JOIN(convert_, WORDS)(vload8(0, (global const uchar*)array + offset));
  if (bytes == 2) return JOIN(convert_, WORDS)(vload8(0, (global const ushort*)array + offset));
  if (bytes == 4) return JOIN(convert_, WORDS)(vload8(0, (global const uint*)array + offset));
  return JOIN(convert_, WORDS)(vload8(0, (global const ulong*)array + offset));
}

INLINE void store_adjacent(global void* array, uint bytes, long offset, ulong8 bits) {
  if (bytes == 1) vstore8(convert_uchar8(bits), 0, (global uchar*)array + offset);
  if (bytes == 2) vstore8(convert_ushort8(bits), 0, (global ushort*)array + offset);
  if (bytes == 4) vstore8(convert_uint8(bits), 0, (global uint*)array + offset);
  if (bytes == 8) vstore8(bits, 0, (global ulong*)array + offset);
}

#endif
