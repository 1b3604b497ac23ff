// Loads LANES rows abreast, one in each lane, for a CPU. Its parameter is the macro WORDS_SPACE,
// where the vectors lie.
#ifndef COMMON_LANE_ROWS_H
#define COMMON_LANE_ROWS_H

#include "common/keys.h"

#define SQUARE_ROW JOIN(REAL, 8)
#include "common/transpose.h"

// Positions whose values stay in the first cache while all lanes fill.
#define TRANSPOSED_SEGMENT 128

typedef UNALIGNED(INPUT) StoredInputs;
typedef UNALIGNED_VECTOR(INPUT, 8) StoredEightInputs;
typedef UNALIGNED(REAL) StoredReals;
typedef UNALIGNED_VECTOR(REAL, 8) StoredEight;
typedef UNALIGNED_VECTOR(REAL, 4) StoredFour;

// Where the rows from `first` on start. Those past the last repeat it.
INLINE void find_starts(long* starts, const Rows* rows, long first) {
  for (int lane = 0; lane < LANES; ++lane)
    starts[lane] = row_start(*rows, min(first + lane, rows->count - 1));
}

// Each lane gets `length` values from its start on. The next call's lie `ahead` elements further.
INLINE void load_abreast(WORDS_SPACE StoredReals* values, global const Input* input,
                         const long* starts, long step, long length, long ahead) {
  bool side_by_side = true;
  for (int lane = 0; lane < LANES; ++lane) side_by_side &= starts[lane] == starts[0] + lane;
  if (side_by_side) {
    for (long i = 0; i < length; ++i)
      values[i] = TO_REALS(*(global const StoredInputs*)(input + starts[0] + i * step));
  } else if (step == 1 && length >= 8) {
    for (int lane = 0; lane < LANES; lane += 8) {
      for (long next = 0; next < length; next += 8) {
        // The last square overlaps the one before, rather than reach past the row.
        const long first = min(next, length - 8);
        SQUARE_ROW square[8];
#pragma unroll
        for (int i = 0; i < 8; ++i) {
          global const Input* at = input + starts[lane + i] + first;
          PREFETCH(at, ahead * (long)sizeof(Input));
          square[i] = JOIN(convert_, SQUARE_ROW)(*(global const StoredEightInputs*)at);
        }
        transpose(square);
#pragma unroll
        for (int i = 0; i < 8; ++i)
          ((WORDS_SPACE StoredEight*)(values + first + i))[lane / 8] = square[i];
      }
    }
  } else {
    for (long begin = 0; begin < length; begin += TRANSPOSED_SEGMENT) {
      const long end = min(begin + TRANSPOSED_SEGMENT, length);
      for (int lane = 0; lane < LANES; lane += 4) {
        for (long i = begin; i < end; ++i) {
          global const Input* at = input + i * step;
          ((WORDS_SPACE StoredFour*)(values + i))[lane / 4] =
              (StoredFour)((Real)at[starts[lane]], (Real)at[starts[lane + 1]],
                           (Real)at[starts[lane + 2]], (Real)at[starts[lane + 3]]);
        }
      }
    }
  }
}

#endif
