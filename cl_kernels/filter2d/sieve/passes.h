// The sieve's two passes over all samples of a tile, each for the keys of one interval. Every
// work-item makes the calls. Barriers stand outside the conditions, since PoCL copies all that
// follows one that may be skipped.
#ifndef FILTER2D_SIEVE_PASSES_H
#define FILTER2D_SIEVE_PASSES_H

#include "filter2d/tile.h"
// Written in the types above.
#include "filter2d/sieve/records.h"

// As calls, the large stages halve the registers that NVIDIA's compiler takes. PoCL needs inlined
// whatever is given local memory.
#ifdef __NV_CL_C_VERSION
#define STAGE NOINLINE
#else
#define STAGE INLINE
#endif

// From `begin` to just under `end`.
typedef struct {
  Key begin;
  Key end;
} Interval;

// A work-item's outputs lie in one column, and those of its neighbours close by.
#define ROWS_APART (TILE_SIDE / ITEM_OUTPUTS)
INLINE int own_column(void) { return group_item() / ROWS_APART; }
INLINE int own_row(int output) { return group_item() % ROWS_APART + output * ROWS_APART; }

INLINE bool is_output(const Tile* tile, int output) {
  return own_row(output) < tile->y.outputs && own_column() < tile->x.outputs;
}

INLINE int strips_down(const Tile* tile) { return samples_along(tile->y) / STRIP + 1; }

// Gives a flag for each of a strip's keys that lies in the interval.
INLINE uint load_strip(const Tile* tile, local const Scratch* scratch, int top, int x,
                       Interval interval, Key* keys) {
  global const uchar* const column =
      (global const uchar*)(tile->input + source_offset(tile->x, x, tile->edge));
  Real samples[STRIP];
  UNROLLED
  for (int i = 0; i < STRIP; ++i)
    samples[i] = *(global const Input*)(column + scratch->row_offsets[top + i]);
  if (has_fill(tile)) {
    UNROLLED
    for (int i = 0; i < STRIP; ++i) samples[i] = or_fill(tile, top + i, x, samples[i]);
  }
  uint flags = 0;
  UNROLLED
  for (int i = 0; i < STRIP; ++i) {
    keys[i] = keys_of(samples[i]);
    flags |= keys[i] - interval.begin < interval.end - interval.begin ? 1U << i : 0;
  }
  return flags & ((1U << min(samples_along(tile->y) - top, STRIP)) - 1);
}

INLINE int flags_above(uint strip, int y) {
  return (strip >> STRIP) + popcount(strip & ((1U << (y % STRIP)) - 1));
}

// Of one column, in the rows of the windows at `y`.
INLINE int flags_in_column(local const Counting* counting, uint y, uint end, int x) {
  return flags_above(counting->strips[end / STRIP * STRIP_PITCH + x], end) -
         flags_above(counting->strips[y / STRIP * STRIP_PITCH + x], y);
}

// A work-item slides the sum along a part of a row.
INLINE void sum_windows(const Tile* tile, local Counting* counting) {
  const int y = group_item() % TILE_SIDE, left = group_item() / TILE_SIDE * ITEM_OUTPUTS;
  const int end = y + tile->y.axis.window, reach = tile->x.axis.window - 1;
  if (y >= tile->y.outputs || left >= tile->x.outputs) return;
  int sum = 0;
#pragma unroll 4
  for (int x = left; x < left + reach; ++x) sum += flags_in_column(counting, y, end, x);
#pragma unroll 4
  for (int x = left; x < min(left + ITEM_OUTPUTS, tile->x.outputs); ++x) {
    sum += flags_in_column(counting, y, end, x + reach);
    counting->sums[y * SUM_PITCH + x] = sum;
    sum -= flags_in_column(counting, y, end, x);
  }
}

// If it is wanted, counts each window's keys in the interval, for `counted`. False means that none
// of this work-item's samples is a NaN.
STAGE bool count_keys(const Tile* tile, local Scratch* scratch, Interval interval, bool is_wanted) {
  local Counting* const counting = &scratch->of.counting;
  const uint columns = samples_along(tile->x), strips = is_wanted ? strips_down(tile) : 0;
  Key highest = 0;
  synchronize();
#pragma unroll 1
  for (uint strip = group_item(); strip < strips * columns; strip += GROUP_SIZE) {
    const uint row = strip / columns, x = strip % columns;
    Key keys[STRIP];
    counting->strips[row * STRIP_PITCH + x] =
        load_strip(tile, scratch, row * STRIP, x, interval, keys);
    UNROLLED
    for (int i = 0; i < STRIP; ++i) highest = max(highest, keys[i]);
  }
  synchronize();
  for (uint x = group_item(); x < columns; x += GROUP_SIZE) {
    uint above = 0;
    // PoCL miscompiles this loop if all work-items count it alike.
    for (uint slot = x; slot < strips * STRIP_PITCH; slot += STRIP_PITCH) {
      const uint flags = counting->strips[slot];
      counting->strips[slot] = (above << STRIP) | flags;
      above += popcount(flags);
    }
  }
  synchronize();
  if (is_wanted) sum_windows(tile, counting);
  synchronize();
  return highest >= FIRST_NAN_KEY;
}

INLINE int counted(const Tile* tile, local const Scratch* scratch, int output) {
  if (!is_output(tile, output)) return 0;
  return scratch->of.counting.sums[own_row(output) * SUM_PITCH + own_column()];
}

// A place takes a byte for each axis, since those in the middle of a wide window are alike: the
// windows that hold the sample are the last `windows_holding(along)` up to this one.
INLINE int windows_holding(TileAxis along) { return min(along.axis.window, TILE_SIDE); }

INLINE int last_window(TileAxis along, int place) {
  return max(min(place, TILE_SIDE - 1), place - along.axis.window + windows_holding(along));
}

// If it is wanted, lists the interval's keys and their places, in any order and as far as there is
// room. Gives their number.
INLINE uint gather_keys(const Tile* tile, local Scratch* scratch, Interval interval,
                        bool is_wanted) {
  local Ranking* const ranking = &scratch->of.ranking;
  const uint columns = samples_along(tile->x), strips = is_wanted ? strips_down(tile) : 0;
  if (group_item() == 0) scratch->gathered = 0;
  synchronize();
#pragma unroll 1
  for (uint strip = group_item(); strip < strips * columns; strip += GROUP_SIZE) {
    const uint top = strip / columns * STRIP, x = strip % columns;
    Key keys[STRIP];
    const uint flags = load_strip(tile, scratch, top, x, interval, keys);
    if (flags == 0) continue;
    uint slot = atomic_add(&scratch->gathered, popcount(flags));
    if (slot + popcount(flags) > CAPACITY) continue;
    UNROLLED
    for (int i = 0; i < STRIP; ++i) {
      if ((flags & (1U << i)) == 0) continue;
      ranking->keys[slot] = keys[i];
      ranking->places[slot++] = (last_window(tile->y, top + i) << 8) | last_window(tile->x, x);
    }
  }
  synchronize();
  const uint count = *(volatile local uint*)&scratch->gathered;
  synchronize();
  return count;
}

#endif
