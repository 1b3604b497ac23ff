// Moves vectors of neighbouring elements of any size between global memory and LANE_WORDS.
#ifndef SORT_VECTORS_H
#define SORT_VECTORS_H

#include "sort/job.h"

// The networks get theirs from the host, and the merge compares codes.
#ifndef LANE_WORDS
#define LANES 8
#define LANE_WORDS JOIN(CODE, 8)
#endif
#define WORDS LANE_WORDS
#define LONGS JOIN(ulong, LANES)
#define LOAD_LANES JOIN(vload, LANES)
#define STORE_LANES JOIN(vstore, LANES)
#define TO_LANES_OF(type) JOIN(JOIN(convert_, type), LANES)

INLINE WORDS load_adjacent(global const void* array, uint bytes, long offset) {
  if (bytes == 1) return JOIN(convert_, WORDS)(LOAD_LANES(0, (global const uchar*)array + offset));
  if (bytes == 2) return JOIN(convert_, WORDS)(LOAD_LANES(0, (global const ushort*)array + offset));
  if (bytes == 4) return JOIN(convert_, WORDS)(LOAD_LANES(0, (global const uint*)array + offset));
  return JOIN(convert_, WORDS)(LOAD_LANES(0, (global const ulong*)array + offset));
}

INLINE void store_adjacent(global void* array, uint bytes, long offset, LONGS bits) {
  if (bytes == 1) STORE_LANES(TO_LANES_OF(uchar)(bits), 0, (global uchar*)array + offset);
  if (bytes == 2) STORE_LANES(TO_LANES_OF(ushort)(bits), 0, (global ushort*)array + offset);
  if (bytes == 4) STORE_LANES(TO_LANES_OF(uint)(bits), 0, (global uint*)array + offset);
  if (bytes == 8) STORE_LANES(bits, 0, (global ulong*)array + offset);
}

#endif
