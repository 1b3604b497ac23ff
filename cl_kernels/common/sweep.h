// Visits every position of every row, in the direction in which memory runs. A work-group takes
// consecutive values, and its work-items take them in turn.
#ifndef COMMON_SWEEP_H
#define COMMON_SWEEP_H

#include "common/group.h"

// Memory runs along `inner`.
typedef struct {
  long outer;
  long inner;
  long inner_size;
  int outer_step;
  int inner_step;
  int left;
  bool interleaved;
} Spot;

INLINE Spot first_spot(Sweep sweep) {
  const long first = (long)get_group_id(0) * GROUP_SIZE * sweep.steps + group_item();
  const long turns = (sweep.rows * sweep.length - first + GROUP_SIZE - 1) / GROUP_SIZE;
  const long size = max(sweep.interleaved ? sweep.rows : sweep.length, 1L);
  const long outer = (ulong)first / (ulong)size;
  const int outer_step = GROUP_SIZE / (int)min(size, GROUP_SIZE + 1L);
  const Spot spot = {outer,
                     first - outer * size,
                     size,
                     outer_step,
                     GROUP_SIZE - outer_step * size,
                     clamp(turns, 0L, (long)sweep.steps),
                     sweep.interleaved};
  return spot;
}

INLINE Spot next_spot(Spot spot) {
  spot.inner += spot.inner_step;
  const int wraps = spot.inner >= spot.inner_size;
  spot.inner -= wraps * spot.inner_size;
  spot.outer += spot.outer_step + wraps;
  --spot.left;
  return spot;
}

#define FOR_EACH_SPOT(spot, sweep) \
  for (Spot spot = first_spot(sweep); spot.left > 0; spot = next_spot(spot))

INLINE long row_at(Spot spot) { return spot.interleaved ? spot.inner : spot.outer; }
INLINE long position_at(Spot spot) { return spot.interleaved ? spot.outer : spot.inner; }

// Of the value that lies `shift` positions further along the spot's row.
INLINE long offset_at(Rows rows, Spot spot, long shift) {
  return row_start(rows, row_at(spot)) + (position_at(spot) + shift) * rows.step;
}

// A kernel that must be fast takes *bursts*: several of a work-item's spots, along which each array
// has one step. A CPU then fills its vectors, and a GPU has several reads under way.
#if GROUP_SIZE == 1
#define LONGEST_BURST 512
// Unrolled as well, its vectors would only take longer to compile.
#define FOR_BURST(i, begin, end) _Pragma("unroll 1") for (int i = (begin); i < (end); ++i)
#else
#define LONGEST_BURST 4
#define FOR_BURST(i, begin, end) \
  _Pragma("unroll") for (int i = 0; i < LONGEST_BURST; ++i) if (i >= (begin) && i < (end))
#endif

// How many of a burst's first `most` spots lie less than `distance` further along memory.
INLINE int spots_within(long distance, int most) {
  return ((int)clamp(distance, 0L, (long)most * GROUP_SIZE) + GROUP_SIZE - 1) / GROUP_SIZE;
}

// `most_dims` is the most of any array's Rows; no one step leads across rows of several dimensions.
INLINE int burst_length(Spot spot, int most_dims) {
  if (spot.interleaved && most_dims > 1) return 1;
  return spots_within(spot.inner_size - spot.inner, min(spot.left, LONGEST_BURST));
}

INLINE Spot spot_after(Spot spot, int length) {
  spot.inner += (length - 1) * GROUP_SIZE;
  spot.left -= length - 1;
  return next_spot(spot);
}

#define FOR_EACH_BURST(spot, sweep, most_dims)       \
  for (Spot spot = first_spot(sweep); spot.left > 0; \
       spot = spot_after(spot, burst_length(spot, most_dims)))

INLINE long burst_step(Rows rows, Spot spot) {
  return (spot.interleaved ? rows.strides[0] : rows.step) * GROUP_SIZE;
}

INLINE long row_in_burst(Spot spot, int i) {
  return row_at(spot) + i * spot.interleaved * GROUP_SIZE;
}

// How many of a burst's spots lie before a position of their rows.
INLINE int spots_before(Spot spot, int length, long position) {
  if (spot.interleaved) return position_at(spot) < position ? length : 0;
  return spots_within(position - position_at(spot), length);
}

#endif
