// The network on a GPU. A work-group copies a tile's samples to local memory, with their edges, and
// each work-item computes one family of windows in its registers. The results go through local
// memory too, to be stored in order.
#include "filter2d/family.h"

#define TILE_HEIGHT (GROUP_SIZE / GROUP_COLUMNS * FAMILY_HEIGHT)
#define TILE_WIDTH (GROUP_COLUMNS * FAMILY_WIDTH)
#define SAMPLE_ROWS (TILE_HEIGHT + WINDOW_HEIGHT - 1)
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

// Of a work-item's sample. A few lie under the last row.
INLINE int2 place_of(int number) {
  const uint item = group_item();
  if (number < OWN_COLUMNS * PART_ROWS) {
    return (int2)(item % ABREAST + number / PART_ROWS * ABREAST,
                  item / ABREAST * PART_ROWS + number % PART_ROWS);
  }
  const uint index = item + (number - OWN_COLUMNS * PART_ROWS) * GROUP_SIZE;
  return (int2)(TILE_WIDTH + index % (WINDOW_WIDTH - 1),
                min(index / (WINDOW_WIDTH - 1), (uint)SAMPLE_ROWS));
}

// The offsets are in bytes. False means that none of this work-item's samples is a NaN.
INLINE bool load_samples(const Tile* tile, local const long* row_offsets,
                         local const long* column_offsets, local Real* samples) {
  Real own[OWN_SAMPLES];
  UNROLLED
  for (int i = 0; i < OWN_SAMPLES; ++i) {
    global const uchar* const column =
        (global const uchar*)tile->input + column_offsets[place_of(i).x];
    own[i] = *(global const Input*)(column + row_offsets[place_of(i).y]);
  }
  if (has_fill(tile)) {
    UNROLLED
    for (int i = 0; i < OWN_SAMPLES; ++i)
      own[i] = or_fill(tile, place_of(i).y, place_of(i).x, own[i]);
  }
  Real sum = 0;
  UNROLLED
  for (int i = 0; i < OWN_SAMPLES; ++i) {
    const int2 place = place_of(i);
    if (place.y < SAMPLE_ROWS) SAMPLE_AT(samples, place.y, COLUMN_SLOT(place.x)) = own[i];
    sum += own[i];
  }
  return sum != sum;
}

INLINE void store_results(const Tile* tile, Samples samples, Samples results, bool has_nan) {
  const int top = group_item() / ABREAST * (TILE_HEIGHT / PARTS);
  const int rows = min(tile->y.outputs - top, TILE_HEIGHT / PARTS);
#pragma unroll 1
  for (int x = group_item() % ABREAST; x < tile->x.outputs; x += ABREAST) {
    Samples column = &SAMPLE_AT(results, top, COLUMN_SLOT(x));
    if (has_nan || tile->residual || rows < TILE_HEIGHT / PARTS) {
#pragma unroll 1
      for (int i = 0; i < rows; ++i) {
        const Real result = column[i * PITCH];
        store_result(tile, top + i, x, has_nan ? with_nans(samples, top + i, x, result) : result);
      }
      continue;
    }
    global Real* output = output_at(tile, top, x);
    UNROLLED
    for (int i = 0; i < TILE_HEIGHT / PARTS; ++i, output += tile->y.axis.output_step)
      *output = column[i * PITCH];
  }
}

// `samples` has SAMPLE_ROWS rows of PITCH, and then TILE_HEIGHT for the results.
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

  local Real* const results = samples + SAMPLE_ROWS * PITCH;
  const bool is_left = has_nan && gaps;
  if (is_left && item == 0) mark_gaps(&tile, 0, 0, TILE_HEIGHT, TILE_WIDTH);
  if (!is_left) {
    const int first = item / GROUP_COLUMNS * FAMILY_HEIGHT * PITCH + item % GROUP_COLUMNS;
    Real own[FAMILY_OUTPUTS];
    solve_family(samples + first, weight_of_window(statistic), own);
#pragma unroll
    for (int i = 0; i < FAMILY_OUTPUTS; ++i)
      SAMPLE_AT(results + first, i / FAMILY_WIDTH, COLUMN_SLOT(i % FAMILY_WIDTH)) = own[i];
  }
  synchronize();
  if (!is_left) store_results(&tile, samples, results, has_nan);
  CLOSING_BARRIER;
}
