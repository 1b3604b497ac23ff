// Moves neighbouring rows between global memory and a private array of vectors. Each LANES rows
// form a bundle, with one row in each lane.
#ifndef SORT_LANE_IO_H
#define SORT_LANE_IO_H

#include "sort/vectors.h"

// The rows in a private array.
typedef struct {
  uint rows;
  uint length;
  uint pitch;  // The vectors from one bundle to the next.
} Bundles;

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

// The row in a lane of the bundle that starts at row `first`. Lanes past the last row repeat it.
INLINE uint lane_row(Bundles bundles, uint first, uint lane) {
  return min(first + lane, bundles.rows - 1);
}

// The rows that fill whole vectors where they lie. They are moved together, so that each cache line
// is visited once.
INLINE uint rows_abreast(Band band, Bundles bundles) {
  return band.row_stride == 1 ? bundles.rows - bundles.rows % LANES : 0;
}

INLINE void load_bundle(WORDS* words, global const void* array, uint bytes, Band band,
                        Bundles bundles, uint first) {
  long starts[LANES];
#pragma unroll
  for (uint lane = 0; lane < LANES; ++lane) {
    starts[lane] = band.start + lane_row(bundles, first, lane) * band.row_stride;
  }
  if (band.step == 1 && bundles.length >= LANES) {
    for (uint next = 0; next < bundles.length; next += LANES) {
      // The last square overlaps the one before, rather than reach past the row.
      const size_t position = min(next, bundles.length - LANES);
      WORDS square[LANES];
#pragma unroll
      for (int lane = 0; lane < LANES; ++lane) {
        square[lane] = load_adjacent(array, bytes, starts[lane] + position);
      }
      transpose(square);
#pragma unroll
      for (int i = 0; i < LANES; ++i) words[position + i] = square[i];
    }
  } else {
    for (size_t i = 0; i < bundles.length; ++i) {
#define LANE(lane) (WORD) load_element(array, bytes, starts[lane] + i * band.step)
      words[i] = (WORDS)(LANE(0), LANE(1), LANE(2), LANE(3), LANE(4), LANE(5), LANE(6), LANE(7));
#undef LANE
    }
  }
}

INLINE void load_lanes(WORDS* words, global const void* array, uint bytes, Band band,
                       Bundles bundles) {
  const uint abreast = rows_abreast(band, bundles);
  for (size_t i = 0; abreast > 0 && i < bundles.length; ++i) {
#pragma unroll 1
    for (size_t row = 0; row < abreast; row += LANES) {
      words[row / LANES * bundles.pitch + i] =
          load_adjacent(array, bytes, band.start + row + i * band.step);
    }
  }
  for (uint row = abreast; row < bundles.rows; row += LANES) {
    load_bundle(words + row / LANES * bundles.pitch, array, bytes, band, bundles, row);
  }
}

// Each lane's element at that lane's position.
INLINE WORDS gather(const WORDS* elements, const WORDS* positions) {
#define LANE(lane) ((const WORD*)(elements + ((const WORD*)positions)[lane]))[lane]
  return (WORDS)(LANE(0), LANE(1), LANE(2), LANE(3), LANE(4), LANE(5), LANE(6), LANE(7));
#undef LANE
}

// What store_lanes writes.
typedef struct {
  const WORDS* words;
  const WORDS* sources;  // The order to take the words in; null for their own.
  long base;             // Added to every word.
  long row_increment;    // Added once more for each row.
} Result;

INLINE WORDS result_at(Result result, size_t bundle_start, size_t i) {
  const WORDS* const words = result.words + bundle_start;
  return result.sources != 0 ? gather(words, result.sources + bundle_start + i) : words[i];
}

INLINE void store_bundle(Result result, global void* array, uint bytes, Band band, Bundles bundles,
                         uint first) {
  const size_t bundle_start = first / LANES * bundles.pitch;
  if (band.step == 1 && bundles.length >= LANES) {
    for (uint next = 0; next < bundles.length; next += LANES) {
      const size_t position = min(next, bundles.length - LANES);
      WORDS square[LANES];
#pragma unroll
      for (int i = 0; i < LANES; ++i) square[i] = result_at(result, bundle_start, position + i);
      transpose(square);
#pragma unroll
      for (uint lane = 0; lane < LANES; ++lane) {
        const long row = lane_row(bundles, first, lane);
        store_adjacent(
            array, bytes, band.start + row * band.row_stride + position,
            convert_ulong8(square[lane]) + (ulong)(result.base + row * result.row_increment));
      }
    }
  } else {
    for (size_t i = 0; i < bundles.length; ++i) {
      WORD each[LANES];
      vstore8(result_at(result, bundle_start, i), 0, each);
#pragma unroll
      for (uint lane = 0; lane < LANES; ++lane) {
        const long row = lane_row(bundles, first, lane);
        store_element(array, bytes, band.start + row * band.row_stride + i * band.step,
                      each[lane] + result.base + row * result.row_increment);
      }
    }
  }
}

INLINE void store_lanes(Result result, global void* array, uint bytes, Band band, Bundles bundles) {
  const uint abreast = rows_abreast(band, bundles);
  const ulong8 bases =
      (ulong)result.base + (ulong)result.row_increment * (ulong8)(0, 1, 2, 3, 4, 5, 6, 7);
  for (size_t i = 0; abreast > 0 && i < bundles.length; ++i) {
#pragma unroll 1
    for (size_t row = 0; row < abreast; row += LANES) {
      const ulong8 bits = convert_ulong8(result_at(result, row / LANES * bundles.pitch, i));
      store_adjacent(array, bytes, band.start + row + i * band.step,
                     bits + bases + (ulong)(row * result.row_increment));
    }
  }
  for (uint row = abreast; row < bundles.rows; row += LANES) {
    store_bundle(result, array, bytes, band, bundles, row);
  }
}

#endif
