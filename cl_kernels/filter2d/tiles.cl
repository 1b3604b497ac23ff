// The network on a GPU. A work-group copies a tile's samples to local memory, with their edges, and
// each work-item computes one family of windows in its registers. The results go through local
// memory too, to be stored in order. A tile is one family deep.
#include "filter2d/family.h"

#define TILE_HEIGHT (GROUP_SIZE / GROUP_COLUMNS * FAMILY_HEIGHT)
#define TILE_WIDTH (GROUP_COLUMNS * FAMILY_WIDTH)
#define SAMPLE_COLUMNS (TILE_WIDTH + WINDOW_WIDTH - 1)
// So many work-items move adjacent values, each in its part of the rows.
#define ABREAST (GROUP_SIZE < TILE_WIDTH ? GROUP_SIZE : TILE_WIDTH)
#define PARTS (GROUP_SIZE / ABREAST)
#define PART_ROWS ((SAMPLE_ROWS + PARTS - 1) / PARTS)
// The samples to the right of the outputs, and those of them that one work-item moves.
#define HALO (SAMPLE_ROWS * (WINDOW_WIDTH - 1))
#define OWN_HALO ((HALO + GROUP_SIZE - 1) / GROUP_SIZE)
#define OFFSET_ROWS (SAMPLE_ROWS + PARTS)
#define OWN_COLUMNS (TILE_WIDTH / ABREAST)
#define OWN_SAMPLES (OWN_COLUMNS * PART_ROWS + OWN_HALO)

// Of a work-item's sample in each slice. A few lie under the last row.
INLINE int2 place_of(int number) {
  const uint item = group_item();
  if (number < OWN_COLUMNS * PART_ROWS) {
    return (int2)(item % ABREAST + number / PART_ROWS * ABREAST,
                  item / ABREAST * PART_ROWS + number % PART_ROWS);
  }
  const uint index = item + (number - OWN_COLUMNS * PART_ROWS) * GROUP_SIZE;
  const uint beside = WINDOW_WIDTH > 1 ? WINDOW_WIDTH - 1 : 1;
  return (int2)(TILE_WIDTH + index % beside, min(index / beside, (uint)SAMPLE_ROWS));
}

// The offsets are in bytes. False means that none of this work-item's samples is a NaN.
INLINE bool load_samples(const Tile* tile, local const long* row_offsets,
                         local const long* column_offsets, local Real* samples) {
  Real own[FAMILY_SLICES][OWN_SAMPLES];
  bool may_be_filled = false;
  UNROLLED
  for (int z = 0; z < FAMILY_SLICES; ++z) {
    const Tile slice = samples_at_depth(tile, z);
    may_be_filled |= has_fill(&slice);
    UNROLLED
    for (int i = 0; i < OWN_SAMPLES; ++i) {
      global const uchar* const column =
          (global const uchar*)slice.input + column_offsets[place_of(i).x];
      own[z][i] = *(global const Input*)(column + row_offsets[place_of(i).y]);
    }
  }
  if (may_be_filled) {
    UNROLLED
    for (int z = 0; z < FAMILY_SLICES; ++z) {
      const Tile slice = samples_at_depth(tile, z);
      UNROLLED
      for (int i = 0; i < OWN_SAMPLES; ++i)
        own[z][i] = or_fill(&slice, place_of(i).y, place_of(i).x, own[z][i]);
    }
  }
  Real sum = 0;
  UNROLLED
  for (int z = 0; z < FAMILY_SLICES; ++z) {
    UNROLLED
    for (int i = 0; i < OWN_SAMPLES; ++i) {
      const int2 place = place_of(i);
      if (place.y < SAMPLE_ROWS) SAMPLE_AT(samples, z, place.y, place.x) = own[z][i];
      sum += own[z][i];
    }
  }
  return sum != sum;
}

#define RESULT_AT(results, z, y, x) SLOT_AT(results, (z)*TILE_HEIGHT + (y), COLUMN_SLOT(x))

// Those of one slice.
INLINE void store_results(const Tile* tile, int z, Samples samples, Samples results, bool has_nan) {
  const Tile slice = outputs_at_depth(tile, z);
  const int top = group_item() / ABREAST * (TILE_HEIGHT / PARTS);
  const int rows = min(slice.y.outputs - top, TILE_HEIGHT / PARTS);
#pragma unroll 1
  for (int x = group_item() % ABREAST; x < slice.x.outputs; x += ABREAST) {
    Samples column = &RESULT_AT(results, z, top, x);
    if (has_nan || slice.residual || rows < TILE_HEIGHT / PARTS) {
#pragma unroll 1
      for (int i = 0; i < rows; ++i) {
        const Real result = column[i * PITCH];
        store_result(&slice, top + i, x,
                     has_nan ? with_nans(samples, z, top + i, x, result) : result);
      }
      continue;
    }
    global Output* output = output_at(&slice, top, x);
    UNROLLED
    for (int i = 0; i < TILE_HEIGHT / PARTS; ++i, output += slice.y.axis.output_step)
      *output = column[i * PITCH];
  }
}

INLINE void keep_results(const Real* own, local Real* results) {
#pragma unroll
  for (int i = 0; i < FAMILY_OUTPUTS; ++i)
    RESULT_AT(results, SLICE_OF(i), ROW_OF(i), COLUMN_OF(i)) = own[i];
}

// `samples` has SAMPLE_ROWS rows of PITCH for each slice, and then TILE_HEIGHT for each of the
// results.
kernel WORK_GROUP(GROUP_SIZE) void network_in_tiles(JOB_PARAMETERS, local Real* samples) {
  local long offsets[OFFSET_ROWS + SAMPLE_COLUMNS];
  local int has_nan;
  START_JOB;
  const Tile tile = TILE_OF_PARAMETERS(get_group_id(0));
  const int item = group_item();
#pragma unroll 1
  for (int i = item; i < OFFSET_ROWS + SAMPLE_COLUMNS; i += GROUP_SIZE) {
    offsets[i] =
        (long)sizeof(Input) * (i < OFFSET_ROWS ? source_offset(tile.y, i, tile.edge)
                                               : source_offset(tile.x, i - OFFSET_ROWS, tile.edge));
  }
  if (item == 0) has_nan = 0;
  synchronize();
  if (load_samples(&tile, offsets, offsets + OFFSET_ROWS, samples)) atomic_or(&has_nan, 1);
  synchronize();

  local Real* const results = samples + FAMILY_SLICES * SAMPLE_ROWS * PITCH;
  const bool is_left = has_nan && gaps;
  if (is_left && item == 0) mark_gaps(&tile, 0, 0, TILE_HEIGHT, TILE_WIDTH);
  const int first = item / GROUP_COLUMNS * FAMILY_HEIGHT * PITCH + item % GROUP_COLUMNS;
  Real own[FAMILY_OUTPUTS];
#if FILLS_GAPS
  if (has_nan) {
    solve_with_gaps(samples + first, own);
    keep_results(own, results + first);
  }
#endif
  if (!is_left && !(has_nan && FILLS_GAPS)) {
    solve_family(samples + first, weight_of_window(statistic), own);
    keep_results(own, results + first);
  }
  synchronize();
#pragma unroll
  for (int z = 0; z < FAMILY_DEPTH; ++z) {
    if (!is_left && (z == 0 || z < tile.z.outputs))
      store_results(&tile, z, samples, results, has_nan && !FILLS_GAPS);
  }
  CLOSING_BARRIER;
}
