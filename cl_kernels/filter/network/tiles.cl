// The network on a GPU. A work-group copies a tile of some signals to local memory, with their
// edges, and each work-item computes ITEM_OUTPUTS consecutive outputs of one signal in its
// registers.
//
// With INTERLEAVED, adjacent work-items take adjacent signals, and store their outputs at once.
// Otherwise they follow each other along one signal, and the outputs go through a second tile, to
// be stored in order.
#include "common/team.h"
#include "filter/network/stretches.h"

#if REAL_BITS == 32
#define MIN fmin
#define MAX fmax
#else
// Few GPUs have one instruction for these, and this way the two share their comparison.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) < (b) ? (b) : (a))
#endif
#if SHORT_BLOCKS
#define NETWORK NOINLINE
#else
#define NETWORK INLINE
#endif

typedef local const Real* Samples;
#if INTERLEAVED
typedef global Real* ResultPointer;
#else
typedef local Real* ResultPointer;
#endif
typedef struct {
  ResultPointer values;
  long step;
  int count;
} Results;
#define RESULT(results, index, value) \
  if (!INTERLEAVED || (index) < results.count) results.values[(index)*results.step] = (value)
#define DECLARE_SAMPLES(name, count) Real name[(count) + 1]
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
    for (int i = 0; i < 8; ++i)
      RESULT(results, first + i, samples[padded(before + first + i)] - statistics[i]);
  }
}

kernel WORK_GROUP(GROUP_SIZE) void network_in_tiles(BUFFER(const Input, input), Rows input_rows,
                                                    BUFFER(Real, output), Rows output_rows,
                                                    BUFFER(uchar, gaps), Sliding sliding,
                                                    NetworkTiling tiling, local Real* tiles) {
  local int tile_has_nan;
  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  const Team team = team_of(max(tiling.rows, 1), max(tiling.columns, 1), INTERLEAVED);
  const int tile_row = team.number;
  const int column = team.member;
  const uint tile = get_group_id(0);
  const uint minor_tiles = max(INTERLEAVED ? tiling.row_tiles : tiling.column_tiles, 1L);
  const long row =
      (long)(INTERLEAVED ? tile % minor_tiles : tile / minor_tiles) * tiling.rows + tile_row;
  const long first_output =
      (long)(INTERLEAVED ? tile / minor_tiles : tile % minor_tiles) * tiling.columns * ITEM_OUTPUTS;
  const bool has_stretch =
      tile_row < tiling.rows && column < tiling.columns && row < output_rows.count;
  const int outputs =
      has_stretch ? min((long)tiling.columns * ITEM_OUTPUTS, output_rows.length - first_output) : 0;
  const Mover mover = {column, tiling.columns, tiling.abreast};
  local Real* input_stretch = tiles + tile_row * tiling.input_pitch;

  if (get_local_id(0) == 0) tile_has_nan = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (has_stretch &&
      load_stretch(input + row_start(input_rows, row), input_rows, sliding,
                   first_output - sliding.lead, input_stretch,
                   (outputs + ITEM_OUTPUTS - 1) / ITEM_OUTPUTS * ITEM_OUTPUTS + WINDOW - 1,
                   mover)) {
    atomic_or(&tile_has_nan, 1);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const long step = output_rows.step;
  const int count = min(outputs - column * ITEM_OUTPUTS, ITEM_OUTPUTS);
  output += row_start(output_rows, row) + first_output * step;
#if INTERLEAVED
  const Results results = {output + column * ITEM_OUTPUTS * step, step, count};
#else
  local Real* output_stretch =
      tiles + tiling.rows * tiling.input_pitch + tile_row * tiling.output_pitch;
  const Results results = {output_stretch + column * (ITEM_OUTPUTS + 1), 1, count};
#endif
  if (count > 0) {
    Samples samples = input_stretch + column * (ITEM_OUTPUTS + 1);
#pragma unroll
    for (int first = 0; first < ITEM_OUTPUTS; first += FAMILY)
      solve_family(samples, results, first);
    if (tile_has_nan && spread_nans(samples, results) && gaps) {
      gaps[gaps_offset + gap_index(output_rows, row, first_output + column * ITEM_OUTPUTS)] = 1;
    }
    if (sliding.residual) subtract_from_samples(samples, sliding.before, results);
  }

#if !INTERLEAVED
  barrier(CLK_LOCAL_MEM_FENCE);
  if (has_stretch) store_stretch(output_stretch, outputs, mover, output, step);
#endif
}
