// The network on a GPU. A work-group copies a tile of some signals to local memory, with their
// edges, and each work-item computes RUN consecutive outputs of one signal in its registers.
//
// With INTERLEAVED, adjacent work-items take adjacent signals, and store their outputs at once.
// Otherwise they take adjacent runs, and the outputs go through a second tile, to be stored in
// order.
#include "filter/network/lines.h"

typedef struct {
  long row_tiles;
  long column_tiles;
  int rows;     // Signals in a tile.
  int columns;  // Work-items along each of them.
  int input_pitch;
  int output_pitch;
  int team;    // See Share.
  int unused;  // Rusticl refuses a struct argument that ends in padding.
} Tiling;

#define VALUE REAL
#if REAL_BITS == 32
#define MIN fmin
#define MAX fmax
#else
// Few GPUs have one instruction for these, and this way the two share their comparison.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) < (b) ? (b) : (a))
#endif
#if SHORT_BLOCKS
#define NETWORK static __attribute__((noinline))
#else
#define NETWORK INLINE
#endif

typedef local const REAL* Samples;
#if INTERLEAVED
typedef global REAL* ResultPointer;
#else
typedef local REAL* ResultPointer;
#endif
typedef struct {
  ResultPointer values;
  long step;
  int count;
} Results;
#define RESULT(results, index, value) \
  if (!INTERLEAVED || (index) < results.count) results.values[(index)*results.step] = (value)
#define DECLARE_SAMPLES(name, count) REAL name[(count) + 1]
// No padding falls inside a leaf's samples, so they share one computed address.
#define READ_SAMPLES(name, samples, first, offset, count)                                    \
  _Pragma("unroll") for (int i = (offset); i < (offset) + (count); ++i) name[i - (offset)] = \
      (samples + padded((first) + i / LEAF * LEAF))[i % LEAF]

#include "filter/network/tree.h"

// Sets the results of the windows that hold a NaN, and says whether there is one.
INLINE bool spread_nans(Samples samples, Results results) {
  bool any_window = false;
  int since_nan = WINDOW;
#pragma unroll 1
  for (int i = 0; i < RUN + WINDOW - 1; ++i) {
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
    REAL statistics[8];
#pragma unroll
    for (int i = 0; i < 8; ++i)
      statistics[i] = results.values[min(first + i, results.count - 1) * results.step];
#pragma unroll
    for (int i = 0; i < 8; ++i)
      RESULT(results, first + i, samples[padded(before + first + i)] - statistics[i]);
  }
}

kernel WORK_GROUP(GROUP_SIZE) void network_in_tiles(BUFFER(const INPUT_TYPE, input),
                                                    Rows input_rows, BUFFER(REAL, output),
                                                    Rows output_rows, BUFFER(uchar, gaps),
                                                    Sliding sliding, Tiling tiling,
                                                    local REAL* tiles) {
  local int tile_has_nan;
  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  const uint item = get_local_id(0);
  const uint minor_items = max(INTERLEAVED ? tiling.rows : tiling.columns, 1);
  const int line = INTERLEAVED ? item % minor_items : item / minor_items;
  const int column = INTERLEAVED ? item / minor_items : item % minor_items;
  const uint tile = get_group_id(0);
  const uint minor_tiles = max(INTERLEAVED ? tiling.row_tiles : tiling.column_tiles, 1L);
  const long row =
      (long)(INTERLEAVED ? tile % minor_tiles : tile / minor_tiles) * tiling.rows + line;
  const long first_output =
      (long)(INTERLEAVED ? tile / minor_tiles : tile % minor_tiles) * tiling.columns * RUN;
  const bool has_line = line < tiling.rows && column < tiling.columns && row < output_rows.count;
  const int outputs =
      has_line ? min((long)tiling.columns * RUN, output_rows.length - first_output) : 0;
  const Share share = {column, tiling.columns, tiling.team};
  local REAL* input_line = tiles + line * tiling.input_pitch;

  if (item == 0) tile_has_nan = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (has_line && load_line(input + row_start(input_rows, row), input_rows, sliding,
                            first_output - sliding.lead, input_line,
                            (outputs + RUN - 1) / RUN * RUN + WINDOW - 1, share)) {
    atomic_or(&tile_has_nan, 1);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const long step = output_rows.step;
  const int count = min(outputs - column * RUN, RUN);
  output += row_start(output_rows, row) + first_output * step;
#if INTERLEAVED
  const Results results = {output + column * RUN * step, step, count};
#else
  local REAL* output_line = tiles + tiling.rows * tiling.input_pitch + line * tiling.output_pitch;
  const Results results = {output_line + column * (RUN + 1), 1, count};
#endif
  if (count > 0) {
    Samples samples = input_line + column * (RUN + 1);
#pragma unroll
    for (int first = 0; first < RUN; first += GROUP) solve_group(samples, results, first);
    if (tile_has_nan && spread_nans(samples, results) && gaps) {
      gaps[gaps_offset + gap_index(output_rows, row, first_output + column * RUN)] = 1;
    }
    if (sliding.residual) subtract_from_samples(samples, sliding.before, results);
  }

#if !INTERLEAVED
  barrier(CLK_LOCAL_MEM_FENCE);
  if (has_line) store_line(output_line, outputs, share, output, step);
#endif
}
