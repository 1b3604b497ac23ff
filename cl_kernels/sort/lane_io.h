// Moves neighbouring rows between global memory and an array of vectors. Each LANES rows
// form a bundle, with one row in each lane.
#ifndef SORT_LANE_IO_H
#define SORT_LANE_IO_H

#include "sort/vectors.h"

#if LANES == 8
#define EACH_LANE(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#define SQUARE_ROW WORDS
#include "common/transpose.h"
#else
#define EACH_LANE(f) f(0), f(1), f(2), f(3)
INLINE void transpose(WORDS* square) {
  const WORDS a = square[0], b = square[1], c = square[2], d = square[3];
  square[0] = (WORDS)(a.s0, b.s0, c.s0, d.s0);
  square[1] = (WORDS)(a.s1, b.s1, c.s1, d.s1);
  square[2] = (WORDS)(a.s2, b.s2, c.s2, d.s2);
  square[3] = (WORDS)(a.s3, b.s3, c.s3, d.s3);
}
#endif

// The rows in such an array.
typedef struct {
  uint rows;
  uint length;
  uint pitch;  // The vectors from one bundle to the next.
} Bundles;

// The row in a lane of the bundle that starts at row `first`. Lanes past the last row repeat it.
INLINE uint lane_row(Bundles bundles, uint first, uint lane) {
  return min(first + lane, bundles.rows - 1);
}

// The rows that fill whole vectors where they lie. They are moved together, so that each cache line
// is visited once.
INLINE uint rows_abreast(Block block, Bundles bundles) {
  return block.row_stride == 1 ? bundles.rows - bundles.rows % LANES : 0;
}

INLINE void load_bundle(WORDS_SPACE WORDS* words, global const void* array, uint bytes, Block block,
                        Bundles bundles, uint first) {
  long starts[LANES];
#pragma unroll
  for (uint lane = 0; lane < LANES; ++lane) {
    starts[lane] = block.start + lane_row(bundles, first, lane) * block.row_stride;
  }
  if (block.step == 1 && bundles.length >= LANES) {
    for (uint next = 0; next < bundles.length; next += LANES) {
      // The last square overlaps the one before, rather than reach past the row.
      const size_t position = min(next, bundles.length - LANES);
      WORDS square[LANES];
#pragma unroll
      for (int lane = 0; lane < LANES; ++lane) {
        PREFETCH(array, (starts[lane] + position + LANES * block.row_stride) * bytes);
        square[lane] = load_adjacent(array, bytes, starts[lane] + position);
      }
      transpose(square);
#pragma unroll
      for (int i = 0; i < LANES; ++i) words[position + i] = square[i];
    }
  } else {
    for (size_t i = 0; i < bundles.length; ++i) {
#define LANE(lane) (WORD) load_element(array, bytes, starts[lane] + i * block.step)
      words[i] = (WORDS)(EACH_LANE(LANE));
#undef LANE
    }
  }
}

INLINE void load_bundles(WORDS_SPACE WORDS* words, global const void* array, uint bytes,
                         Block block, Bundles bundles) {
  const uint abreast = rows_abreast(block, bundles);
  for (size_t i = 0; abreast > 0 && i < bundles.length; ++i) {
#pragma unroll 1
    for (size_t row = 0; row < abreast; row += LANES) {
      words[row / LANES * bundles.pitch + i] =
          load_adjacent(array, bytes, block.start + row + i * block.step);
    }
  }
  for (uint row = abreast; row < bundles.rows; row += LANES) {
    load_bundle(words + row / LANES * bundles.pitch, array, bytes, block, bundles, row);
  }
}

// Each lane's element at that lane's position.
INLINE WORDS gather(WORDS_SPACE const WORDS* elements, WORDS_SPACE const WORDS* positions) {
#define LANE(lane) \
  ((WORDS_SPACE const WORD*)(elements + ((WORDS_SPACE const WORD*)positions)[lane]))[lane]
  return (WORDS)(EACH_LANE(LANE));
#undef LANE
}

// What store_bundles writes.
typedef struct {
  WORDS_SPACE const WORDS* words;
  WORDS_SPACE const WORDS* sources;  // The order to take the words in; null for their own.
  long base;                         // Added to every word.
  long row_increment;                // Added once more for each row.
} Result;

INLINE WORDS result_at(Result result, size_t bundle_start, size_t i) {
  WORDS_SPACE const WORDS* const words = result.words + bundle_start;
  return result.sources != 0 ? gather(words, result.sources + bundle_start + i) : words[i];
}

INLINE void store_bundle(Result result, global void* array, uint bytes, Block block,
                         Bundles bundles, uint first) {
  const size_t bundle_start = first / LANES * bundles.pitch;
  if (block.step == 1 && bundles.length >= LANES) {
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
            array, bytes, block.start + row * block.row_stride + position,
            TO_LANES_OF(ulong)(square[lane]) + (ulong)(result.base + row * result.row_increment));
      }
    }
  } else {
    for (size_t i = 0; i < bundles.length; ++i) {
      WORD each[LANES];
      STORE_LANES(result_at(result, bundle_start, i), 0, each);
#pragma unroll
      for (uint lane = 0; lane < LANES; ++lane) {
        const long row = lane_row(bundles, first, lane);
        store_element(array, bytes, block.start + row * block.row_stride + i * block.step,
                      each[lane] + result.base + row * result.row_increment);
      }
    }
  }
}

INLINE void store_bundles(Result result, global void* array, uint bytes, Block block,
                          Bundles bundles) {
  const uint abreast = rows_abreast(block, bundles);
  const LONGS bases =
      (ulong)result.base + (ulong)result.row_increment * (LONGS)(EACH_LANE((ulong)));
  for (size_t i = 0; abreast > 0 && i < bundles.length; ++i) {
#pragma unroll 1
    for (size_t row = 0; row < abreast; row += LANES) {
      const LONGS bits = TO_LANES_OF(ulong)(result_at(result, row / LANES * bundles.pitch, i));
      store_adjacent(array, bytes, block.start + row + i * block.step,
                     bits + bases + (ulong)(row * result.row_increment));
    }
  }
  for (uint row = abreast; row < bundles.rows; row += LANES) {
    store_bundle(result, array, bytes, block, bundles, row);
  }
}

#endif
