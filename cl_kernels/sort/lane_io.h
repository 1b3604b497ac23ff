// Moves LANES neighbouring rows between global memory and a private array of vectors, which holds
// one row in each lane. Define WORD, a scalar type, and WORDS, its vector of 8, first.
#ifndef SORT_LANE_IO_H
#define SORT_LANE_IO_H

#include "sort/job.h"

#define LANES 8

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

// Transposes 8 vectors by swizzles that each are one instruction; shuffle2 compiles to scalar code.
INLINE void transpose(WORDS* square) {
  WORDS pairs[LANES];
  WORDS quads[LANES];
#pragma unroll
  for (int i = 0; i < LANES; i += 2) {
    const WORDS a = square[i];
    const WORDS b = square[i + 1];
    pairs[i] = (WORDS)(a.s0, b.s0, a.s1, b.s1, a.s4, b.s4, a.s5, b.s5);
    pairs[i + 1] = (WORDS)(a.s2, b.s2, a.s3, b.s3, a.s6, b.s6, a.s7, b.s7);
  }
#pragma unroll
  for (int i = 0; i < LANES; i += 2) {
    const WORDS a = pairs[i - i % 4 / 2];
    const WORDS b = pairs[i - i % 4 / 2 + 2];
    quads[i] = (WORDS)(a.s01, b.s01, a.s45, b.s45);
    quads[i + 1] = (WORDS)(a.s23, b.s23, a.s67, b.s67);
  }
#pragma unroll
  for (int i = 0; i < LANES / 2; ++i) {
    square[i] = (WORDS)(quads[i].lo, quads[i + 4].lo);
    square[i + 4] = (WORDS)(quads[i].hi, quads[i + 4].hi);
  }
}

// Where each lane's row starts. Lanes past the last of `count` rows repeat it.
INLINE long lane_start(Band band, uint count, uint lane) {
  return band.start + min(lane, count - 1) * band.row_stride;
}

INLINE void load_lanes(WORDS* words, global const void* array, uint bytes, Band band, uint count,
                       uint length) {
  if (band.row_stride == 1 && count == LANES) {
    for (uint i = 0; i < length; ++i)
      words[i] = load_adjacent(array, bytes, band.start + i * band.step);
  } else if (band.step == 1 && length >= LANES) {
    for (uint next = 0; next < length; next += LANES) {
      // The last square overlaps the one before, rather than reach past the row.
      const uint first = min(next, length - LANES);
      WORDS square[LANES];
#pragma unroll
      for (int lane = 0; lane < LANES; ++lane) {
        square[lane] = load_adjacent(array, bytes, lane_start(band, count, lane) + first);
      }
      transpose(square);
#pragma unroll
      for (int i = 0; i < LANES; ++i) (words + first)[i] = square[i];
    }
  } else {
    for (uint i = 0; i < length; ++i) {
#define LANE(lane) (WORD) load_element(array, bytes, lane_start(band, count, lane) + i * band.step)
      words[i] = (WORDS)(LANE(0), LANE(1), LANE(2), LANE(3), LANE(4), LANE(5), LANE(6), LANE(7));
#undef LANE
    }
  }
}

// Each lane's element at that lane's position.
INLINE WORDS gather(const WORDS* elements, const WORDS* positions) {
#define LANE(lane) ((const WORD*)(elements + ((const WORD*)positions)[lane]))[lane]
  return (WORDS)(LANE(0), LANE(1), LANE(2), LANE(3), LANE(4), LANE(5), LANE(6), LANE(7));
#undef LANE
}

INLINE WORDS pick(const WORDS* words, const WORDS* sources, size_t i) {
  return sources != 0 ? gather(words, sources + i) : words[i];
}

// Stores the words in the order of `sources`, unless that is null. Adds `base` and `lane_increment`
// times the lane to each word that it stores.
INLINE void store_lanes(const WORDS* words, const WORDS* sources, global void* array, uint bytes,
                        Band band, uint count, uint length, ulong base, ulong lane_increment) {
  if (band.row_stride == 1 && count == LANES) {
    const ulong8 bases = base + lane_increment * (ulong8)(0, 1, 2, 3, 4, 5, 6, 7);
    for (uint i = 0; i < length; ++i) {
      store_adjacent(array, bytes, band.start + i * band.step,
                     convert_ulong8(pick(words, sources, i)) + bases);
    }
  } else if (band.step == 1 && length >= LANES) {
    for (uint next = 0; next < length; next += LANES) {
      const uint first = min(next, length - LANES);
      WORDS square[LANES];
#pragma unroll
      for (int i = 0; i < LANES; ++i) square[i] = pick(words, sources, (size_t)first + i);
      transpose(square);
#pragma unroll
      for (uint lane = 0; lane < LANES; ++lane) {
        store_adjacent(
            array, bytes, lane_start(band, count, lane) + first,
            convert_ulong8(square[lane]) + (base + min(lane, count - 1) * lane_increment));
      }
    }
  } else {
    for (uint i = 0; i < length; ++i) {
      const WORDS word = pick(words, sources, i);
      for (uint lane = 0; lane < count; ++lane) {
        store_element(array, bytes, lane_start(band, count, lane) + i * band.step,
                      ((const WORD*)&word)[lane] + base + lane * lane_increment);
      }
    }
  }
}

#endif
