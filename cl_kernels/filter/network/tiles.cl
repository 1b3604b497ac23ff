// The network on a GPU. A work-group copies a tile of some signals to local memory, with their
// edges. Each work-item computes RUN consecutive outputs in its registers, into a second tile,
// which the work-group then stores. So memory is read and written in order, whatever the layout.
#include "filter/signal.h"

typedef struct {
  long row_tiles;
  long column_tiles;
  int rows;     // Signals in a tile.
  int columns;  // Work-items along each of them.
  int input_pitch;
  int output_pitch;
  int interleaved;  // Adjacent work-items take adjacent signals.
  int minus_one;    // Unknown to the compiler; see OTHER.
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
#define EXTRA_PARAMETER , int minus_one

// The maximum of a and b, given their minimum. A GPU's comparisons can be its bottleneck while its
// multipliers idle, so in ARITHMETIC_TURNS of each 6 turns the bits are found as a + b - minimum.
#if ARITHMETIC_TURNS > 0
#define OTHER(a, b, minimum, turn)                                                \
  ((turn)*ARITHMETIC_TURNS % 6 < ARITHMETIC_TURNS                                 \
       ? as_float(as_uint(minimum) * (uint)minus_one + (as_uint(a) + as_uint(b))) \
       : fmax(a, b))
#else
#define OTHER(a, b, minimum, turn) fmax(a, b)
#endif

// One spare value after each run puts adjacent work-items on different banks.
INLINE uint padded(uint position) { return position + position / RUN; }

typedef local const REAL* Samples;
typedef local REAL* Results;
#define READ_SAMPLES(name, samples, first, count) \
  REAL name[(count) + 1];                         \
  _Pragma("unroll") for (int i = 0; i < (count); ++i) name[i] = samples[padded((first) + i)]

#include "filter/network/tree.h"

// Loads in flight at once; a short run with its overlap takes one batch.
#define BATCH 18

// Copies every `stride`th sample of a line of the tile, and says whether it met a NaN.
INLINE bool load_line(global const INPUT_TYPE* signal, Rows rows, Sliding sliding, long origin,
                      local REAL* line, int count, int offset, int stride) {
  const int begin = clamp(-origin, 0L, (long)count);
  const int end = clamp(rows.length - origin, (long)begin, (long)count);
  bool met_nan = false;
  global const INPUT_TYPE* source = signal + (origin + begin + offset) * rows.step;
  const long jump = stride * rows.step;
#pragma unroll 1
  for (int first = begin + offset; first < end; first += BATCH * stride) {
    INPUT_TYPE batch[BATCH];
#pragma unroll
    for (int i = 0; i < BATCH; ++i, source += jump)
      batch[i] = first + i * stride < end ? *source : 0;
#pragma unroll
    for (int i = 0; i < BATCH; ++i) {
      met_nan |= INPUT_IS_FLOAT && isnan((REAL)batch[i]);
      if (first + i * stride < end) line[padded(first + i * stride)] = batch[i];
    }
  }
#pragma unroll 1
  for (int outside = offset; outside < count - (end - begin); outside += stride) {
    const int position = outside < begin ? outside : outside + (end - begin);
    const REAL sample = padded_sample(signal, rows, sliding, origin + position);
    met_nan |= isnan(sample);
    line[padded(position)] = sample;
  }
  return met_nan;
}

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
  if (has_line && load_line(input + row_start(input_rows, row), input_rows, sliding,
                            first_output - sliding.lead, input_line,
                            (outputs + RUN - 1) / RUN * RUN + WINDOW - 1, column, tiling.columns)) {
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
    output += row_start(output_rows, row) + (first_output + column) * output_rows.step;
    const long jump = tiling.columns * output_rows.step;
#pragma unroll 1
    for (int first = column; first < outputs; first += 16 * tiling.columns) {
#pragma unroll
      for (int i = 0; i < 16; ++i, output += jump) {
        const int position = first + i * tiling.columns;
        if (position < outputs) *output = output_line[padded(position)];
      }
    }
  }
}
