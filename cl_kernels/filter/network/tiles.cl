// The network on a GPU. A work-group copies a tile of some signals to local memory, with their
// edges, and each work-item computes ITEM_OUTPUTS consecutive outputs of one signal in its
// registers.
//
// With INTERLEAVED, adjacent work-items take adjacent signals, and store their outputs at once.
// Otherwise they follow each other along one signal, and the outputs go through a second tile, to
// be stored in order.
#include "common/team.h"
#include "filter/network/tree.h"

#if FILLS_GAPS
#include "filter/marks.h"

INLINE uint sample_slot(uint position) { return padded(position); }
INLINE uint first_mark(uint word) { return 0; }

// For the window that starts `offset` samples into `begin`; `count` gets its number of values.
INLINE Real filled_result(const Real* ranks, Marks begin, Marks end, uint offset,
                          Statistic statistic, uint* count) {
#ifdef TRIM_STEPS
  const uint before = missing_before(begin, offset), through = missing_before(end, offset);
  *count = WINDOW - (through - before);
  return filled_mean(ranks, *count, low_fillers_between(before, through, FILLING));
#else
  const Pick pick = pick_for(begin, end, offset, WINDOW, statistic, FILLING);
  *count = pick.count;
  return picked(ranks, pick.place, pick.weight, FILLING.is_exact);
#endif
}

INLINE void pick_results(const Real* found, Results results, int first) {
  if (!results.has_nan) {
#pragma unroll
    for (int i = 0; i < LEAF; ++i)
      RESULT(results, first + i, complete_result(found + i * FILLED_RANKS));
    return;
  }
  const int position = results.position + first;
  const Marks begin = marks_from(results.marks, position);
  const Marks end = marks_from(results.marks, position + WINDOW);
#pragma unroll
  for (int i = 0; i < LEAF; ++i) {
    uint count;
    const Real result =
        filled_result(found + i * FILLED_RANKS, begin, end, i, results.statistic, &count);
    RESULT(results, first + i, count >= values_needed(results.needs, position + i) ? result : NAN);
  }
}
#endif

// With about a gap for each signal of a tile, the second kernel would do most of it again anyway.
// So the slowest networks look at a share of the tile first, and may leave it whole.
#define PROBES (!FILLS_GAPS && KEPT > 2 && ITEM_OUTPUTS > 16)
#define PROBED_SHARE 8

INLINE bool probe(global const Input* signal, Rows rows, long origin, Mover mover) {
  Real sum = 0;
#pragma unroll
  for (int i = 0; i < ITEM_OUTPUTS / PROBED_SHARE; ++i) {
    const long position = max(origin, 0L) + mover.column + i * mover.columns;
    sum += signal[min(position, rows.length - 1) * rows.step];
  }
  return isnan(sum);
}

// Sets the results of the windows that hold a NaN, and says whether there is one.
INLINE bool spread_nans(Samples samples, Results results) {
  bool any_window = false;
  int since_nan = WINDOW;
#pragma unroll 1
  for (int i = 0; i < ITEM_OUTPUTS + WINDOW - 1; ++i) {
    since_nan = isnan(samples[padded(i)]) ? 0 : since_nan + 1;
    if (i >= WINDOW - 1 && since_nan < WINDOW) {
      RESULT(results, i - (WINDOW - 1), NAN);
      any_window = true;
    }
  }
  return any_window;
}

INLINE void subtract_from_samples(Samples samples, int before, Results results) {
#pragma unroll 1
  for (int first = 0; first < results.count; first += 8) {
    Real statistics[8];
#pragma unroll
    for (int i = 0; i < 8; ++i)
      statistics[i] = results.values[min(first + i, results.count - 1) * results.step];
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      const uint own = results.position + before + first + i;
      const bool is_filler =
          FILLS_GAPS && results.has_nan &&
          (results.marks[own / WORD_MARKS].missing & (1U << (own % WORD_MARKS))) != 0;
      RESULT(results, first + i,
             is_filler ? NAN : samples[padded(before + first + i)] - statistics[i]);
    }
  }
}

kernel WORK_GROUP(GROUP_SIZE) void network_in_tiles(BUFFER(const Input, input), Rows input_rows,
                                                    BUFFER(Real, output), Rows output_rows,
                                                    BUFFER(uchar, gaps), Sliding sliding,
                                                    Statistic statistic, NetworkTiling tiling,
                                                    local Real* tiles) {
  local int tile_has_nan;
  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  const Team team = team_of(max(tiling.rows, 1), max(tiling.columns, 1), INTERLEAVED);
  const int tile_row = team.number;
  const int column = team.member;
  const TeamPlace place =
      team_place(team, tiling.rows, tiling.row_tiles, tiling.column_tiles, INTERLEAVED);
  const long row = place.row;
  const long first_output = place.column_tile * tiling.columns * ITEM_OUTPUTS;
  const bool has_segment =
      tile_row < tiling.rows && column < tiling.columns && row < output_rows.count;
  const int outputs =
      has_segment ? min((long)tiling.columns * ITEM_OUTPUTS, output_rows.length - first_output) : 0;
  const Mover mover = {column, tiling.columns, tiling.abreast};
  local Real* input_segment = tiles + tile_row * tiling.input_pitch;
  const int needed = (outputs + ITEM_OUTPUTS - 1) / ITEM_OUTPUTS * ITEM_OUTPUTS + WINDOW - 1;
  const int words = needed / WORD_MARKS + 1;

  if (get_local_id(0) == 0) tile_has_nan = 0;
#if PROBES
  local int probes_with_nan;
  if (get_local_id(0) == 0) probes_with_nan = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (gaps && has_segment &&
      probe(input + row_start(input_rows, row), input_rows, first_output - sliding.lead, mover))
    atomic_inc(&probes_with_nan);
  barrier(CLK_LOCAL_MEM_FENCE);
  const bool is_left = probes_with_nan * PROBED_SHARE >= max(tiling.rows, 1);
#else
  barrier(CLK_LOCAL_MEM_FENCE);
  const bool is_left = false;
#endif
  if (has_segment && !is_left &&
      load_segment(input + row_start(input_rows, row), input_rows, sliding,
                   first_output - sliding.lead, input_segment,
                   FILLS_GAPS ? words * WORD_MARKS : needed, mover)) {
    atomic_or(&tile_has_nan, 1);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  local Marks* marks =
      (local Marks*)(tiles + tiling.rows * (tiling.input_pitch + tiling.output_pitch) +
                     tile_row * tiling.marks_pitch);
#if FILLS_GAPS
  fill_gaps(input_segment, marks, has_segment && tile_has_nan ? words : 0, column, team.size,
            FILLING);
#endif

  const long step = output_rows.step;
  const int count = min(outputs - column * ITEM_OUTPUTS, ITEM_OUTPUTS);
  output += row_start(output_rows, row) + first_output * step;
#if INTERLEAVED
  Results results = {output + column * ITEM_OUTPUTS * step, step, count};
#else
  local Real* output_segment =
      tiles + tiling.rows * tiling.input_pitch + tile_row * tiling.output_pitch;
  Results results = {output_segment + column * (ITEM_OUTPUTS + 1), 1, count};
#endif
  results.has_nan = tile_has_nan;
  results.marks = marks;
  results.position = column * ITEM_OUTPUTS;
  results.needs = needs_from(first_output - sliding.lead, input_rows.length, sliding, statistic);
  results.statistic = statistic;
  if (count > 0) {
    Samples samples = input_segment + column * (ITEM_OUTPUTS + 1);
#pragma unroll
    for (int first = 0; first < ITEM_OUTPUTS && !is_left; first += FAMILY)
      solve_family(samples, results, first);
    if (!FILLS_GAPS && (is_left || (tile_has_nan && spread_nans(samples, results))) && gaps)
      gaps[gaps_offset + gap_index(output_rows, row, first_output + column * ITEM_OUTPUTS)] = 1;
    if (sliding.residual && !is_left) subtract_from_samples(samples, sliding.before, results);
  }

#if !INTERLEAVED
  barrier(CLK_LOCAL_MEM_FENCE);
  if (has_segment && !is_left) store_segment(output_segment, outputs, mover, output, step);
#endif
}
