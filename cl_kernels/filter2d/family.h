// A family of FAMILY_HEIGHT times FAMILY_WIDTH neighbouring windows, in each lane. The network of
// lib/network/rectangle.hpp gives KEPT ranks of each.
//
// A row of samples is dealt into FAMILY_WIDTH *phases*, by column, so that neighbouring families
// read neighbouring words.
#ifndef FILTER2D_FAMILY_H
#define FILTER2D_FAMILY_H

#include "filter2d/tile.h"

#if LANES > 1
#include "common/minima.h"
#include "filter2d/load_row.h"
#define NETWORK INLINE
// The outputs of a row that the lanes make at once.
#define BUNDLE (LANES * FAMILY_WIDTH)
#define ROW_LENGTH ((TILE_WIDTH + WINDOW_WIDTH - 1 + BUNDLE - 1) / BUNDLE * BUNDLE)
#define PHASE_PITCH (ROW_LENGTH / FAMILY_WIDTH)

typedef struct {
  const Real* const* rows;
  size_t first;  // The first lane's family.
} Samples;
#define SAMPLE_AT(samples, y, slot) \
  (*(const LooseReals*)((samples).rows[y] + (samples).first + (slot)))
#else
#include "common/registers.h"
// The host defines PITCH and PHASE_PITCH.
typedef local const Real* Samples;
#define SAMPLE_AT(samples, y, slot) (samples)[(y)*PITCH + (slot)]
#endif

#define FAMILY_OUTPUTS (FAMILY_HEIGHT * FAMILY_WIDTH)
#define FAMILY_COLUMNS (FAMILY_WIDTH + WINDOW_WIDTH - 1)

#define COLUMN_SLOT(x) ((uint)(x) % FAMILY_WIDTH * PHASE_PITCH + (uint)(x) / FAMILY_WIDTH)
#define SAMPLE(index) \
  SAMPLE_AT(samples, (index) / FAMILY_COLUMNS, COLUMN_SLOT((index) % FAMILY_COLUMNS))

NETWORK void select_ranks(Samples samples, Reals* restrict ranks){
#include "generated.h"
}

// A window that holds a NaN gets any value.
INLINE void solve_family(Samples samples, Real weight, Reals* results) {
  Reals ranks[FAMILY_OUTPUTS * KEPT];
  select_ranks(samples, ranks);
#pragma unroll
  for (int i = 0; i < FAMILY_OUTPUTS; ++i) {
    const Reals low = ranks[i * KEPT], high = ranks[i * KEPT + KEPT - 1];
    results[i] = KEPT == 1 ? low : INTERPOLATED(low, high, weight);
  }
}

INLINE Real weight_of_window(Statistic statistic) {
  return KEPT == 1 ? 0 : weight_of(ranks_of(statistic, WINDOW_HEIGHT * WINDOW_WIDTH));
}

// NaN if the window whose first sample is at y, x holds one; else `result`.
INLINE Reals with_nans(Samples samples, int y, int x, Reals result) {
#pragma unroll 1
  for (int column = x; column < x + WINDOW_WIDTH; ++column) {
#pragma unroll 4
    for (int row = y; row < y + WINDOW_HEIGHT; ++row) {
      const Reals sample = SAMPLE_AT(samples, row, COLUMN_SLOT(column));
      result = sample == sample ? result : sample;
    }
  }
  return result;
}

#endif
