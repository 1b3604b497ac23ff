// The network on a GPU. A work-group copies a tile of some signals to local memory, with their
// edges. Each work-item computes RUN consecutive outputs in its registers, into a second tile,
// which the work-group then stores. So memory is read and written in order, whatever the layout.
#include "filter/network/lines.h"

typedef struct {
  long row_tiles;
  long column_tiles;
  int rows;     // Signals in a tile.
  int columns;  // Work-items along each of them.
  int input_pitch;
  int output_pitch;
  int interleaved;  // Adjacent work-items take adjacent signals.
  int team;         // Adjacent work-items that move adjacent samples: 1, 8 or 32.
  uint minus_one;   // Unknown to the compiler; see OTHER.
} Tiling;

#define VALUE REAL
#define MIN fmin
#define MAX fmax
#if SHORT_BLOCKS
#define NETWORK static __attribute__((noinline))
#else
#define NETWORK INLINE
#endif
#define EXTRA , minus_one
#define EXTRA_PARAMETER , uint minus_one

// The maximum of a and b, given their minimum. A GPU's comparisons can be its bottleneck while its
// multipliers idle, so in ARITHMETIC_TURNS of each 6 turns the bits are found as a + b - minimum.
#if ARITHMETIC_TURNS > 0
#define OTHER(a, b, minimum, turn)                                                      \
  ((turn)*ARITHMETIC_TURNS % 6 < ARITHMETIC_TURNS                                       \
       ? as_float((as_uint(a) * minus_one + as_uint(minimum)) * minus_one + as_uint(b)) \
       : fmax(a, b))
#else
#define OTHER(a, b, minimum, turn) fmax(a, b)
#endif

typedef local const REAL* Samples;
typedef local REAL* Results;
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
      results[i - (WINDOW - 1)] = NAN;
      any_window = true;
    }
  }
  return any_window;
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
  const uint minor_items = max(tiling.interleaved ? tiling.rows : tiling.columns, 1);
  const int line = tiling.interleaved ? item % minor_items : item / minor_items;
  const int column = tiling.interleaved ? item / minor_items : item % minor_items;
  const uint tile = get_group_id(0);
  const uint minor_tiles = max(tiling.interleaved ? tiling.row_tiles : tiling.column_tiles, 1L);
  const long row =
      (long)(tiling.interleaved ? tile % minor_tiles : tile / minor_tiles) * tiling.rows + line;
  const long first_output =
      (long)(tiling.interleaved ? tile / minor_tiles : tile % minor_tiles) * tiling.columns * RUN;
  const bool has_line = line < tiling.rows && column < tiling.columns && row < output_rows.count;
  const int outputs =
      has_line ? min((long)tiling.columns * RUN, output_rows.length - first_output) : 0;
  local REAL* input_line = tiles + line * tiling.input_pitch;
  local REAL* output_line = tiles + tiling.rows * tiling.input_pitch + line * tiling.output_pitch;

  if (item == 0) tile_has_nan = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  const Share share = {column, tiling.columns, tiling.team};
  if (has_line && load_line(input + row_start(input_rows, row), input_rows, sliding,
                            first_output - sliding.lead, input_line,
                            (outputs + RUN - 1) / RUN * RUN + WINDOW - 1, share)) {
    atomic_or(&tile_has_nan, 1);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (column * RUN < outputs) {
    Samples samples = input_line + column * (RUN + 1);
    Results results = output_line + column * (RUN + 1);
#pragma unroll
    for (int first = 0; first < RUN; first += GROUP)
      solve_group(samples, results, first, tiling.minus_one);
    if (tile_has_nan && spread_nans(samples, results) && gaps) {
      gaps[gaps_offset + gap_index(output_rows, row, first_output + column * RUN)] = 1;
    }
    if (sliding.residual) {
#pragma unroll 4
      for (int i = 0; i < RUN; ++i)
        results[i] = samples[padded(i + (int)sliding.before)] - results[i];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (has_line) {
    store_line(output_line, outputs, share,
               output + row_start(output_rows, row) + first_output * output_rows.step,
               output_rows.step);
  }
}
