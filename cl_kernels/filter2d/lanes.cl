// The network on a CPU. One work-item, alone in its work-group, goes down a tile, and keeps the
// rows that it needs in a ring. The lanes of a vector hold families that lie side by side.
#include "filter2d/family.h"
#include "filter2d/load_row.h"

#define FAMILY_ROWS (FAMILY_HEIGHT + WINDOW_HEIGHT - 1)

// From BUNDLE values in a row to a vector of each phase.
INLINE void deal(Reals* vectors) {
#pragma unroll
  for (int phases = 1; phases < FAMILY_WIDTH; phases *= 2) {
    Reals dealt[FAMILY_WIDTH];
#pragma unroll
    for (int i = 0; i < FAMILY_WIDTH / 2; ++i) {
      dealt[i] = (Reals)(vectors[2 * i].even, vectors[2 * i + 1].even);
      dealt[FAMILY_WIDTH / 2 + i] = (Reals)(vectors[2 * i].odd, vectors[2 * i + 1].odd);
    }
#pragma unroll
    for (int i = 0; i < FAMILY_WIDTH; ++i) vectors[i] = dealt[i];
  }
}

// The other way round.
INLINE void interleave(Reals* vectors) {
#pragma unroll
  for (int phases = 1; phases < FAMILY_WIDTH; phases *= 2) {
    Reals joined[FAMILY_WIDTH];
#pragma unroll
    for (int i = 0; i < FAMILY_WIDTH / 2; ++i) {
      const Reals even = vectors[i], odd = vectors[FAMILY_WIDTH / 2 + i];
      Reals low = 0, high = 0;
      low.even = even.lo, low.odd = odd.lo, high.even = even.hi, high.odd = odd.hi;
      joined[2 * i] = low, joined[2 * i + 1] = high;
    }
#pragma unroll
    for (int i = 0; i < FAMILY_WIDTH; ++i) vectors[i] = joined[i];
  }
}

// As load_row, but in phases.
NOINLINE bool load_phases(const Tile* tile, int y, Real* restrict phases) {
  if (FAMILY_WIDTH == 1) return load_row(tile, y, phases);
  Reals values[ROW_LENGTH / LANES];
  const bool has_nan = load_row(tile, y, (Real*)values);
  for (int bundle = 0; bundle * BUNDLE < samples_along(tile->x); ++bundle) {
    Reals vectors[FAMILY_WIDTH];
#pragma unroll
    for (int i = 0; i < FAMILY_WIDTH; ++i) vectors[i] = values[bundle * FAMILY_WIDTH + i];
    deal(vectors);
#pragma unroll
    for (int i = 0; i < FAMILY_WIDTH; ++i)
      ((Reals*)(phases + i * PHASE_PITCH))[bundle] = vectors[i];
  }
  return has_nan;
}

NOINLINE bool may_hold_nan(Samples samples) {
  Reals sums = 0;
  for (int y = 0; y < FAMILY_ROWS; ++y) {
    Reals row_sums = 0;
    for (int x = 0; x < FAMILY_COLUMNS; ++x) row_sums += SAMPLE_AT(samples, y, COLUMN_SLOT(x));
    sums += row_sums;
  }
  const Real sum = FOLD_LANES(+, sums);
  return sum != sum;
}

// Spreads the NaNs, and takes the residuals.
NOINLINE void finish_results(const Tile* tile, Samples samples, bool has_nan, Reals* results) {
  for (int i = 0; i < FAMILY_OUTPUTS; ++i) {
    const int y = i / FAMILY_WIDTH, x = i % FAMILY_WIDTH;
    if (has_nan) results[i] = with_nans(samples, y, x, results[i]);
    if (tile->residual) {
      const int own_slot = COLUMN_SLOT(x + tile->x.axis.before);
      results[i] = SAMPLE_AT(samples, y + tile->y.axis.before, own_slot) - results[i];
    }
  }
}

NOINLINE void store_singly(Reals results, int count, global Real* output, long step) {
  const LANES_OF(REAL) lanes = {results};
  for (int lane = 0; lane < min(count, LANES); ++lane) output[lane * step] = lanes.lane[lane];
}

// Makes the outputs of FAMILY_HEIGHT rows.
NOINLINE void filter_rows(const Tile* restrict tile, int top, const Real* const* restrict rows,
                          bool rows_have_nan, Real weight) {
  const long step = tile->x.axis.output_step, row_step = tile->y.axis.output_step;
  const long input_row_bytes = tile->y.axis.input_step * sizeof(Input);
  const int height = tile->y.outputs - top, width = tile->x.outputs;
  global Real* const output = output_at(tile, top, 0);
  global const Input* const next_rows =
      tile->input + own_offset(tile->x, 0) +
      own_offset(tile->y, top + FAMILY_ROWS - tile->y.axis.before);
  for (int left = 0; left < width; left += BUNDLE) {
    const Samples samples = {rows, left / FAMILY_WIDTH};
    const bool has_nan = rows_have_nan && may_hold_nan(samples);
    if (has_nan && tile->gaps) {
      mark_gaps(tile, top, left, FAMILY_HEIGHT, BUNDLE);
      continue;
    }
#pragma unroll
    for (int i = 0; i < FAMILY_OUTPUTS; ++i) {
      const int y = i / FAMILY_WIDTH, x = left + i % FAMILY_WIDTH * LANES;
      PREFETCH(next_rows + x, y * input_row_bytes);
      PREFETCH(output + x, (y + FAMILY_HEIGHT) * row_step * sizeof(Real));
    }
    Reals results[FAMILY_OUTPUTS];
    solve_family(samples, weight, results);
    if (has_nan || tile->residual) finish_results(tile, samples, has_nan, results);
#pragma unroll
    for (int y = 0; y < FAMILY_HEIGHT; ++y) {
      if (y >= height) continue;
      interleave(results + y * FAMILY_WIDTH);
#pragma unroll
      for (int i = 0; i < FAMILY_WIDTH; ++i) {
        const int x = left + i * LANES;
        global Real* const place = output + y * row_step + x * step;
        if (step == 1 && x + LANES <= width) {
          *(global LooseReals*)place = results[y * FAMILY_WIDTH + i];
        } else {
          store_singly(results[y * FAMILY_WIDTH + i], width - x, place, step);
        }
      }
    }
  }
}

kernel WORK_GROUP(1) WHOLE_VECTORS void network_in_lanes(JOB_PARAMETERS) {
  START_JOB;
  const Tile tile = TILE_OF_PARAMETERS(get_group_id(0));
  const Real weight = weight_of_window(statistic);
  Reals ring[FAMILY_ROWS][ROW_LENGTH / LANES];
  int loaded = 0, last_with_nan = -1;
  for (int top = 0; top < tile.y.outputs; top += FAMILY_HEIGHT) {
    for (; loaded < top + FAMILY_ROWS; ++loaded) {
      if (load_phases(&tile, loaded, (Real*)ring[loaded % FAMILY_ROWS])) last_with_nan = loaded;
    }
    const Real* rows[FAMILY_ROWS];
    for (int y = 0; y < FAMILY_ROWS; ++y) rows[y] = (const Real*)ring[(top + y) % FAMILY_ROWS];
    filter_rows(&tile, top, rows, last_with_nan >= top, weight);
  }
}
