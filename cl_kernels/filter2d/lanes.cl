// The network on a CPU. One work-item, alone in its work-group, goes down a tile, and keeps the
// rows that it needs in a ring. The lanes of a vector hold families that lie side by side.
#include "filter2d/family.h"
#include "filter2d/load_row.h"

// From BUNDLE values in a row to a vector of each phase.
INLINE void deal(Values* vectors) {
#pragma unroll
  for (int phases = 1; phases < FAMILY_WIDTH; phases *= 2) {
    Values dealt[FAMILY_WIDTH];
#pragma unroll
    for (int i = 0; i < FAMILY_WIDTH / 2; ++i) {
      dealt[i] = (Values)(vectors[2 * i].even, vectors[2 * i + 1].even);
      dealt[FAMILY_WIDTH / 2 + i] = (Values)(vectors[2 * i].odd, vectors[2 * i + 1].odd);
    }
#pragma unroll
    for (int i = 0; i < FAMILY_WIDTH; ++i) vectors[i] = dealt[i];
  }
}

// The other way round.
INLINE void interleave(Values* vectors) {
#pragma unroll
  for (int phases = 1; phases < FAMILY_WIDTH; phases *= 2) {
    Values joined[FAMILY_WIDTH];
#pragma unroll
    for (int i = 0; i < FAMILY_WIDTH / 2; ++i) {
      const Values even = vectors[i], odd = vectors[FAMILY_WIDTH / 2 + i];
      Values low = 0, high = 0;
      low.even = even.lo, low.odd = odd.lo, high.even = even.hi, high.odd = odd.hi;
      joined[2 * i] = low, joined[2 * i + 1] = high;
    }
#pragma unroll
    for (int i = 0; i < FAMILY_WIDTH; ++i) vectors[i] = joined[i];
  }
}

// As load_row, but in phases.
NOINLINE bool load_phases(const Tile* tile, int y, Value* restrict phases) {
  if (FAMILY_WIDTH == 1) return load_row(tile, y, phases);
  Values values[ROW_LENGTH / VALUE_LANES];
  const bool has_nan = load_row(tile, y, (Value*)values);
  for (int bundle = 0; bundle * BUNDLE < samples_along(tile->x); ++bundle) {
    Values vectors[FAMILY_WIDTH];
#pragma unroll
    for (int i = 0; i < FAMILY_WIDTH; ++i) vectors[i] = values[bundle * FAMILY_WIDTH + i];
    deal(vectors);
#pragma unroll
    for (int i = 0; i < FAMILY_WIDTH; ++i)
      ((Values*)(phases + i * PHASE_PITCH))[bundle] = vectors[i];
  }
  return has_nan;
}

NOINLINE bool may_hold_nan(Samples samples) {
  Values sums = 0;
  for (int row = 0; row < FAMILY_SLICES * FAMILY_ROWS; ++row) {
    Values row_sums = 0;
    for (int x = 0; x < FAMILY_COLUMNS; ++x) row_sums += SAMPLE_AT(samples, 0, row, x);
    sums += row_sums;
  }
  return adds_up_to_nan(sums);
}

#if FILLS_GAPS
// Apart, so that the other network keeps its registers.
NOINLINE void fill_and_solve(Samples samples, Values* restrict results) {
  solve_with_gaps(samples, results);
}
#endif

// Spreads the NaNs, and takes the residuals.
NOINLINE void finish_results(const Tile* tile, Samples samples, bool has_nan, Values* results) {
  for (int i = 0; i < FAMILY_OUTPUTS; ++i) {
    const int z = SLICE_OF(i), y = ROW_OF(i), x = COLUMN_OF(i);
    if (has_nan) results[i] = with_nans(samples, z, y, x, results[i]);
    if (tile->residual) {
      results[i] = SAMPLE_AT(samples, z + tile->z.axis.before, y + tile->y.axis.before,
                             x + tile->x.axis.before) -
                   results[i];
    }
  }
}

NOINLINE void store_singly(const Tile* restrict tile, Values results, int count,
                           global Output* restrict output) {
  const union {
    JOIN(OUTPUT, VALUE_LANES) all;
    Output lane[VALUE_LANES];
  } lanes = {to_outputs(tile, results)};
  const long step = tile->x.axis.output_step;
  count = min(count, VALUE_LANES);
  if (NARROW_LANES && step == 1) {
    // Apart, this loop moves many values at once.
    for (int lane = 0; lane < count; ++lane) output[lane] = lanes.lane[lane];
  } else {
    for (int lane = 0; lane < count; ++lane) output[lane * step] = lanes.lane[lane];
  }
}

// Makes the outputs of FAMILY_HEIGHT rows in each slice.
NOINLINE void filter_rows(const Tile* restrict tile, int top, const Value* const* restrict rows,
                          bool rows_have_nan, Real weight) {
  const long step = tile->x.axis.output_step, row_step = tile->y.axis.output_step;
  const long slice_step = tile->z.axis.output_step;
  const long input_row_bytes = tile->y.axis.input_step * sizeof(Input);
  const long input_slice_bytes = tile->z.axis.input_step * sizeof(Input);
  const int depth = tile->z.outputs, height = tile->y.outputs - top, width = tile->x.outputs;
  global Output* const output = output_at(tile, top, 0) + tile->z.first * slice_step;
  // The last slices, since the tile before has read the others.
  global const Input* const next_rows =
      tile->input + own_offset(tile->x, 0) +
      own_offset(tile->y, top + FAMILY_ROWS - tile->y.axis.before) +
      own_offset(tile->z, WINDOW_DEPTH - 1 - tile->z.axis.before);
  for (int left = 0; left < width; left += BUNDLE) {
    const Samples samples = {rows, left / FAMILY_WIDTH};
    const bool has_nan = rows_have_nan && (FILLS_GAPS || may_hold_nan(samples));
    if (has_nan && tile->gaps) {
      mark_gaps(tile, top, left, FAMILY_HEIGHT, BUNDLE);
      continue;
    }
#pragma unroll
    for (int i = 0; i < FAMILY_OUTPUTS; ++i) {
      const int z = SLICE_OF(i), y = ROW_OF(i), x = left + COLUMN_OF(i) * VALUE_LANES;
      PREFETCH(next_rows + x, z * input_slice_bytes + y * input_row_bytes);
      PREFETCH(output + x, (z * slice_step + (y + FAMILY_HEIGHT) * row_step) * sizeof(Output));
    }
    Values results[FAMILY_OUTPUTS];
#if FILLS_GAPS
    if (has_nan) fill_and_solve(samples, results);
#endif
    if (!(has_nan && FILLS_GAPS)) solve_family(samples, weight, results);
    const bool spreads_nan = has_nan && !FILLS_GAPS;
    if (!NARROW_LANES && (spreads_nan || tile->residual))
      finish_results(tile, samples, spreads_nan, results);
#pragma unroll
    for (int first = 0; first < FAMILY_OUTPUTS; first += FAMILY_WIDTH) {
      if (SLICE_OF(first) >= depth || ROW_OF(first) >= height) continue;
      interleave(results + first);
#pragma unroll
      for (int i = 0; i < FAMILY_WIDTH; ++i) {
        const int x = left + i * VALUE_LANES;
        global Output* const place =
            output + SLICE_OF(first) * slice_step + ROW_OF(first) * row_step + x * step;
        if (step == 1 && x + VALUE_LANES <= width) {
          *(global LooseOutputs*)place = to_outputs(tile, results[first + i]);
        } else {
          store_singly(tile, results[first + i], width - x, place);
        }
      }
    }
  }
}

INLINE Value* row_in(Values* ring, int z, int y) {
  return (Value*)ring + (z * FAMILY_ROWS + y % FAMILY_ROWS) * ROW_LENGTH;
}

kernel WORK_GROUP(1) WHOLE_VECTORS void network_in_lanes(JOB_PARAMETERS) {
  START_JOB;
  const Tile tile = TILE_OF_PARAMETERS(get_group_id(0));
  const Real weight = weight_of_window(statistic);
  Tile slices[FAMILY_SLICES];
  for (int z = 0; z < FAMILY_SLICES; ++z) slices[z] = samples_at_depth(&tile, z);
  LARGE_ARRAY(Values, ring, FAMILY_SLICES * FAMILY_ROWS * (ROW_LENGTH / VALUE_LANES));
  int loaded = 0, last_with_nan = -1;
  for (int top = 0; top < tile.y.outputs; top += FAMILY_HEIGHT) {
    const Value* rows[FAMILY_SLICES * FAMILY_ROWS];
    for (int z = 0; z < FAMILY_SLICES; ++z) {
      for (int y = loaded; y < top + FAMILY_ROWS; ++y) {
        if (load_phases(slices + z, y, row_in(ring, z, y))) last_with_nan = max(last_with_nan, y);
      }
      for (int y = 0; y < FAMILY_ROWS; ++y) rows[z * FAMILY_ROWS + y] = row_in(ring, z, top + y);
    }
    loaded = top + FAMILY_ROWS;
    filter_rows(&tile, top, rows, last_with_nan >= top, weight);
  }
}
