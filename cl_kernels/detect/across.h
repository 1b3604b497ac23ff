// Searches rows that lie side by side, as in [sample][signal], on a CPU: each lane follows one row.
// A work-item takes one segment of a tile of up to TILE adjacent rows, and reads it in bands of
// BLOCK memory lines.
//
// Too few rows to fill the lanes are folded: if there is no gap between one position and the next,
// a memory line holds `fold` positions, and each row has that many lanes.
#include "detect/values.h"

#define TILE_VECTORS (TILE / LANES)

// The twin of Tiling in lib/detect/geometry.hpp, which explains it.
typedef struct {
  long run;
  long tiles_per_run;
  long fold;
} Tiling;

// What a work-item keeps for each lane of its tile.
typedef struct {
  Value above[TILE];
  Value below[TILE];
  int count[TILE];
  int first_line[TILE];
  bool is_open[TILE_VECTORS];  // Some lane of this vector still has to be searched.
} Lanes;

// Adds the hits of one band to vector `v`, and returns whether each of its lanes has had one.
INLINE bool note_hits(Lanes* lanes, int v, const Values band[BLOCK], int line, int lines) {
  const Values above = load_lanes(lanes->above + v * LANES);
  const Values below = load_lanes(lanes->below + v * LANES);
  Ints count = load_lanes(lanes->count + v * LANES);
  Ints first = load_lanes(lanes->first_line + v * LANES);
#pragma unroll
  for (int i = 0; i < BLOCK; ++i) {
    if (line + i < lines) {
      const Ints hits = LANES_OF(convert_int)(exceeds(band[i], band[i], above, below));
      const Ints here = hits ? (Ints)(line + i) : (Ints)NO_HIT;
      count -= hits;
      first = here < first ? here : first;
    }
  }
  store_lanes(count, lanes->count + v * LANES);
  store_lanes(first, lanes->first_line + v * LANES);
  const Ints waiting = count == 0;
  return FOLD_LANES(|, waiting) == 0;
}

// The last vector is read from `last`, where it fits, so it may repeat lanes of the one before.
INLINE void search_tile(Lanes* lanes, int vectors, int last, global const Value* start, long pitch,
                        int lines, bool stops_at_hit) {
  bool is_open = true;
  for (int line = 0; line < lines && is_open; line += BLOCK) {
    is_open = false;
    for (int v = 0; v < vectors; ++v) {
      if (!lanes->is_open[v]) continue;
      is_open = true;
      const Values above = load_lanes(lanes->above + v * LANES);
      const Values below = load_lanes(lanes->below + v * LANES);
      Watch watch = start_watch(above, below);
      Values band[BLOCK];
#pragma unroll
      for (int i = 0; i < BLOCK; ++i) {
        band[i] = load_lanes(start + min(line + i, lines - 1) * pitch + min(v * LANES, last));
        watch = watch_values(watch, band[i], above, below);
      }
      if (any_lane(hits_seen(watch, above, below))) {
        lanes->is_open[v] = !(note_hits(lanes, v, band, line, lines) && stops_at_hit);
      }
    }
  }
}

kernel WORK_GROUP(1) void search(Split split, Tiling tiling, SEARCH_ARRAYS) {
  APPLY_SEARCH_OFFSETS;
  split = with_constants(split);
#ifdef WHOLE_ROWS_FOLD
  tiling.fold = WHOLE_ROWS_FOLD;
#endif
  if (split.lines == 0) return;
  Split tiles = split;
  tiles.lines = split.lines / tiling.run * tiling.tiles_per_run;
  const Unit unit = find_unit(tiles, get_global_id(0));
  const long skipped = unit.line % tiling.tiles_per_run * TILE;
  const long first_row = unit.line / tiling.tiles_per_run * tiling.run + skipped;
  const int row_count = (int)min(tiling.run - skipped, (long)TILE);
  const int fold = tiling.fold;
  const int vectors = (row_count * fold + LANES - 1) / LANES;
  const int last = row_count * fold - LANES;
  const int lines = unit.length / fold;
  // The lanes of the last vector are moved up by those that it repeats.
  const int moved_from = (vectors - 1) * LANES;
  const int moved_by = moved_from - last;

  // Unless all rows are alike, each lane starts as if it had had a hit, and could get no more. That
  // is how those of settled rows stay.
  const bool are_alike = !has_row_limits && !split.carry;
  Lanes lanes;
  for (int v = 0; v < vectors; ++v) {
    const Value above = are_alike ? shared_limits.limits.above : HIGHEST;
    const Value below = are_alike ? shared_limits.limits.below : LOWEST;
    store_lanes((Values)above, lanes.above + v * LANES);
    store_lanes((Values)below, lanes.below + v * LANES);
    store_lanes((Ints)(are_alike ? 0 : 1), lanes.count + v * LANES);
    store_lanes((Ints)NO_HIT, lanes.first_line + v * LANES);
    lanes.is_open[v] = are_alike;
  }
  for (int r = 0; r < row_count && !are_alike; ++r) {
    const long row = start_of(numbers, first_row + r);
    if (split.carry && is_settled(split, output, start_of(output_rows, row))) continue;
    const Limits limits = limits_of(row, shared_limits, has_row_limits, row_limits);
    for (int column = r; column < row_count * fold; column += row_count) {
      const int lane = column < moved_from ? column : column + moved_by;
      lanes.above[lane] = limits.above;
      lanes.below[lane] = limits.below;
      lanes.count[lane] = 0;
      lanes.is_open[lane / LANES] = true;
    }
  }

  global const Value* start = input + start_of(rows, first_row) + unit.begin * rows.step;
  search_tile(&lanes, vectors, last, start, rows.step * fold, lines,
              split.output == OUTPUT_FIRST || (split.output == OUTPUT_ANY && LEAVES_AT_FIRST_HIT));

  for (int r = 0; r < row_count; ++r) {
    const long row = start_of(numbers, first_row + r);
    const long place = start_of(output_rows, row);
    Tally tally = {0, NO_HIT};
    for (int phase = 0; phase < fold; ++phase) {
      const int column = r + phase * row_count;
      const int lane = column < moved_from ? column : column + moved_by;
      const int line = lanes.first_line[lane];
      tally.count += lanes.count[lane];
      tally.first = min(tally.first, line == NO_HIT ? NO_HIT : line * fold + phase);
    }
    // The positions that don't fill a memory line.
    for (int at = lines * fold; at < unit.length && !is_settled(split, output, place); ++at) {
      const Limits limits = limits_of(row, shared_limits, has_row_limits, row_limits);
      const Value value = start[r + at * rows.step];
      if (value > limits.above || value < limits.below) {
        tally.count += 1;
        tally.first = min(tally.first, at);
      }
    }
    store_tally(split, row, unit.segment, tally, tallies, output, place);
  }
}
