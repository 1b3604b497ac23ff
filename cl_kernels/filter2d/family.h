// A family of FAMILY_DEPTH, FAMILY_HEIGHT and FAMILY_WIDTH neighbouring windows, in each lane. The
// network of lib/network/family.hpp gives KEPT ranks of each.
//
// A row of samples is dealt into FAMILY_WIDTH *phases*, by column, so that neighbouring families
// read neighbouring words. The rows of one slice of samples follow those of the slice before.
#ifndef FILTER2D_FAMILY_H
#define FILTER2D_FAMILY_H

#include "filter2d/tile.h"

#define FAMILY_OUTPUTS (FAMILY_DEPTH * FAMILY_HEIGHT * FAMILY_WIDTH)
#define FAMILY_SLICES (FAMILY_DEPTH + WINDOW_DEPTH - 1)
#define FAMILY_ROWS (FAMILY_HEIGHT + WINDOW_HEIGHT - 1)
#define FAMILY_COLUMNS (FAMILY_WIDTH + WINDOW_WIDTH - 1)

#if LANES > 1
#include "common/minima.h"
#include "filter2d/values.h"
#define NETWORK INLINE
// The outputs of a row that the lanes make at once.
#define BUNDLE (VALUE_LANES * FAMILY_WIDTH)
#define ROW_LENGTH ((TILE_WIDTH + WINDOW_WIDTH - 1 + BUNDLE - 1) / BUNDLE * BUNDLE)
#define PHASE_PITCH (ROW_LENGTH / FAMILY_WIDTH)
#define SAMPLE_ROWS FAMILY_ROWS

typedef struct {
  const Value* const* rows;
  size_t first;  // The first lane's family.
} Samples;
#define SLOT_AT(samples, row, slot) \
  (*(const LooseValues*)((samples).rows[row] + (samples).first + (slot)))
#else
#include "common/registers.h"
// The host defines PITCH, PHASE_PITCH and SAMPLE_ROWS.
typedef Real Values;
typedef local const Real* Samples;
#define SLOT_AT(samples, row, slot) (samples)[(row)*PITCH + (slot)]
#endif

#define COLUMN_SLOT(x) ((uint)(x) % FAMILY_WIDTH * PHASE_PITCH + (uint)(x) / FAMILY_WIDTH)
#define SAMPLE_AT(samples, z, y, x) SLOT_AT(samples, (z)*SAMPLE_ROWS + (y), COLUMN_SLOT(x))

// Of a family's output.
#define SLICE_OF(number) ((number) / FAMILY_WIDTH / FAMILY_HEIGHT)
#define ROW_OF(number) ((number) / FAMILY_WIDTH % FAMILY_HEIGHT)
#define COLUMN_OF(number) ((number) % FAMILY_WIDTH)

// For an image it is the tile itself, which the compiler can see.
INLINE Tile samples_at_depth(const Tile* tile, int z) {
  return WINDOW_DEPTH > 1 ? slice_of_samples(tile, z) : *tile;
}
INLINE Tile outputs_at_depth(const Tile* tile, int z) {
  return WINDOW_DEPTH > 1 ? slice_of_outputs(tile, z) : *tile;
}

// What the networks are written in.
#define SAMPLE(number)                                        \
  SAMPLE_AT(samples, (number) / FAMILY_COLUMNS / FAMILY_ROWS, \
            (number) / FAMILY_COLUMNS % FAMILY_ROWS, (number) % FAMILY_COLUMNS)
#define FIRST_FILLER(number) ((Values)(-INFINITY))
#define FILLED(value, filler) ((value) != (value) ? (filler) : (value))
#define NEXT_FILLER(value, filler) ((value) != (value) ? -(filler) : (filler))
// It defines select_ranks and, with FILLS_GAPS, select_middle.
#include "generated.h"

// A window that holds a NaN gets any value.
INLINE void solve_family(Samples samples, Real weight, Values* results) {
  Values ranks[FAMILY_OUTPUTS * KEPT];
  select_ranks(samples, ranks);
#pragma unroll
  for (int i = 0; i < FAMILY_OUTPUTS; ++i) {
#if KEPT == 1
    results[i] = ranks[i];
#else
    results[i] = INTERPOLATED(ranks[2 * i], ranks[2 * i + 1], weight);
#endif
  }
}

INLINE Real weight_of_window(Statistic statistic) {
  return KEPT == 1 ? 0 : weight_of(ranks_of(statistic, CELL_COUNT));
}

#if FILLS_GAPS
// The medians of the values that are no NaN. A window with none has two infinities in its middle.
INLINE void solve_with_gaps(Samples samples, Values* results) {
  Values found[FAMILY_OUTPUTS * 3];
  select_middle(samples, found);
#pragma unroll
  for (int i = 0; i < FAMILY_OUTPUTS; ++i) {
    const Values low = found[3 * i], high = found[3 * i + 1], filler = found[3 * i + 2];
    const Values mean = INTERPOLATED(low, high, (Real)0.5f);
    results[i] = CELL_COUNT % 2 == 1 ? (filler < 0 ? low : mean) : (filler < 0 ? mean : high);
  }
}
#endif

// The row among the samples, and the column, of each cell of the footprint.
#define CELL(z, y, x) (z) * SAMPLE_ROWS + (y), (x),
static constant ushort cell_places[2 * CELL_COUNT] = {CELLS};

// NaN if the window whose first sample is at z, y, x holds one; else `result`.
INLINE Values with_nans(Samples samples, int z, int y, int x, Values result) {
#pragma unroll 4
  for (int i = 0; i < CELL_COUNT; ++i) {
    const Values sample = SAMPLE_AT(samples, z, y + cell_places[2 * i], x + cell_places[2 * i + 1]);
    result = sample == sample ? result : sample;
  }
  return result;
}

#endif
