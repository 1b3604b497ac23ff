// Its parameter is the macro SQUARE_ROW, a vector type of 8 lanes.
#include "common/rows.h"

// Transposes 8 vectors by swizzles that each are one instruction; shuffle2 compiles to scalar code.
INLINE void transpose(SQUARE_ROW* square) {
  SQUARE_ROW pairs[8];
  SQUARE_ROW quads[8];
#pragma unroll
  for (int i = 0; i < 8; i += 2) {
    const SQUARE_ROW a = square[i];
    const SQUARE_ROW b = square[i + 1];
    pairs[i] = (SQUARE_ROW)(a.s0, b.s0, a.s1, b.s1, a.s4, b.s4, a.s5, b.s5);
    pairs[i + 1] = (SQUARE_ROW)(a.s2, b.s2, a.s3, b.s3, a.s6, b.s6, a.s7, b.s7);
  }
#pragma unroll
  for (int i = 0; i < 8; i += 2) {
    const int first = i % 4 == 0 ? i : i - 1;
    const SQUARE_ROW a = pairs[first];
    const SQUARE_ROW b = pairs[first + 2];
    quads[i] = (SQUARE_ROW)(a.s01, b.s01, a.s45, b.s45);
    quads[i + 1] = (SQUARE_ROW)(a.s23, b.s23, a.s67, b.s67);
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    square[i] = (SQUARE_ROW)(quads[i].lo, quads[i + 4].lo);
    square[i + 4] = (SQUARE_ROW)(quads[i].hi, quads[i + 4].hi);
  }
}
