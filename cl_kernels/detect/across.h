// Searches rows that lie side by side, as in [sample][signal], on a CPU: each lane follows one row.
// A work-item takes one segment of a tile of up to TILE_ROWS adjacent rows, and reads it in bursts
// of BURST memory lines.
//
// Too few rows to fill the lanes are folded: if there is no gap between one position and the next,
// a memory line holds `fold` positions, and each row has that many lanes.
#include "detect/watch.h"

#define TILE_VECTORS (TILE_ROWS / LANES)

// What a work-item keeps for each lane of its tile.
typedef struct {
  Input above[TILE_ROWS];
  Input below[TILE_ROWS];
  int count[TILE_ROWS];
  int first_line[TILE_ROWS];
  bool is_open[TILE_VECTORS];  // Some lane of this vector still has to be searched.
} Watched;

// Adds the hits of one burst to vector `v`, and returns whether each of its lanes has had one.
INLINE bool note_hits(Watched* watched, int v, const Inputs burst[BURST], int line, int lines) {
  const Inputs above = load_lanes(watched->above + v * LANES);
  const Inputs below = load_lanes(watched->below + v * LANES);
  Ints count = load_lanes(watched->count + v * LANES);
  Ints first = load_lanes(watched->first_line + v * LANES);
#pragma unroll
  for (int i = 0; i < BURST; ++i) {
    if (line + i < lines) {
      const Ints hits = IN_LANES(convert_int)(exceeds(burst[i], burst[i], above, below));
      const Ints here = hits ? (Ints)(line + i) : (Ints)NO_HIT;
      count -= hits;
      first = here < first ? here : first;
    }
  }
  store_lanes(count, watched->count + v * LANES);
  store_lanes(first, watched->first_line + v * LANES);
  const Ints waiting = count == 0;
  return FOLD_LANES(|, waiting) == 0;
}

// The last vector is read from `last`, where it fits, so it may repeat lanes of the one before.
INLINE void search_tile(Watched* watched, int vectors, int last, global const Input* start,
                        long pitch, int lines, bool stops_at_hit) {
  bool is_open = true;
  for (int line = 0; line < lines && is_open; line += BURST) {
    is_open = false;
    for (int v = 0; v < vectors; ++v) {
      if (!watched->is_open[v]) continue;
      is_open = true;
      const Inputs above = load_lanes(watched->above + v * LANES);
      const Inputs below = load_lanes(watched->below + v * LANES);
      Watch watch = start_watch(above, below);
      Inputs burst[BURST];
#pragma unroll
      for (int i = 0; i < BURST; ++i) {
        burst[i] = load_lanes(start + min(line + i, lines - 1) * pitch + min(v * LANES, last));
        watch = watch_values(watch, burst[i], above, below);
      }
      if (any_lane(hits_seen(watch, above, below))) {
        watched->is_open[v] = !(note_hits(watched, v, burst, line, lines) && stops_at_hit);
      }
    }
  }
}

kernel WORK_GROUP(1) void search(Split split, Abreast abreast, SEARCH_ARRAYS) {
  APPLY_SEARCH_OFFSETS;
  split = with_constants(split);
#ifdef WHOLE_ROWS_FOLD
  abreast.fold = WHOLE_ROWS_FOLD;
#endif
  if (split.lines == 0) return;
  Split tiles = split;
  tiles.lines = split.lines / abreast.rows * abreast.tiles;
  const Unit unit = find_unit(tiles, get_global_id(0));
  const long skipped = unit.line % abreast.tiles * TILE_ROWS;
  const long first_row = unit.line / abreast.tiles * abreast.rows + skipped;
  const int row_count = (int)min(abreast.rows - skipped, (long)TILE_ROWS);
  const int fold = abreast.fold;
  const int vectors = (row_count * fold + LANES - 1) / LANES;
  const int last = row_count * fold - LANES;
  const int lines = unit.length / fold;
  // The lanes of the last vector are moved up by those that it repeats.
  const int moved_from = (vectors - 1) * LANES;
  const int moved_by = moved_from - last;

  // Unless all rows are alike, each lane starts as if it had had a hit, and could get no more. That
  // is how those of settled rows stay.
  const bool are_alike = !has_row_limits && !split.carry;
  Watched watched;
  for (int v = 0; v < vectors; ++v) {
    const Input above = are_alike ? unpacked(shared_limits).above : HIGHEST;
    const Input below = are_alike ? unpacked(shared_limits).below : LOWEST;
    store_lanes((Inputs)above, watched.above + v * LANES);
    store_lanes((Inputs)below, watched.below + v * LANES);
    store_lanes((Ints)(are_alike ? 0 : 1), watched.count + v * LANES);
    store_lanes((Ints)NO_HIT, watched.first_line + v * LANES);
    watched.is_open[v] = are_alike;
  }
  for (int r = 0; r < row_count && !are_alike; ++r) {
    const long row = start_of(numbers, first_row + r);
    if (split.carry && is_settled(split, output, start_of(output_rows, row))) continue;
    const Limits limits = limits_of(row, shared_limits, has_row_limits, row_limits);
    for (int column = r; column < row_count * fold; column += row_count) {
      const int lane = column < moved_from ? column : column + moved_by;
      watched.above[lane] = limits.above;
      watched.below[lane] = limits.below;
      watched.count[lane] = 0;
      watched.is_open[lane / LANES] = true;
    }
  }

  global const Input* start = input + start_of(rows, first_row) + unit.begin * rows.step;
  search_tile(&watched, vectors, last, start, rows.step * fold, lines,
              split.output == OUTPUT_FIRST || (split.output == OUTPUT_ANY && LEAVES_AT_FIRST_HIT));

  for (int r = 0; r < row_count; ++r) {
    const long row = start_of(numbers, first_row + r);
    const long place = start_of(output_rows, row);
    Tally tally = {0, NO_HIT};
    for (int phase = 0; phase < fold; ++phase) {
      const int column = r + phase * row_count;
      const int lane = column < moved_from ? column : column + moved_by;
      const int line = watched.first_line[lane];
      tally.count += watched.count[lane];
      tally.first = min(tally.first, line == NO_HIT ? NO_HIT : line * fold + phase);
    }
    // The positions that don't fill a memory line.
    for (int at = lines * fold; at < unit.length && !is_settled(split, output, place); ++at) {
      const Limits limits = limits_of(row, shared_limits, has_row_limits, row_limits);
      const Input value = start[r + at * rows.step];
      if (value > limits.above || value < limits.below) {
        tally.count += 1;
        tally.first = min(tally.first, at);
      }
    }
    store_tally(split, row, unit.segment, tally, tallies, output, place);
  }
}
