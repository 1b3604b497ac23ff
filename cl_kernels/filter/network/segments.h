// Moves one signal's segment of a tile between global and local memory. Index arithmetic competes
// with the network for the same units, so the segment goes in bursts whose offsets are all
// constants.
#ifndef FILTER_NETWORK_SEGMENTS_H
#define FILTER_NETWORK_SEGMENTS_H

#include "filter/signal.h"

// The values of a burst that each work-item moves. A mean of a wide window needs so many
// registers anyway that more loads in flight cost it nothing.
#define TURNS (INTERLEAVED && ITEM_OUTPUTS > 16 && KEPT > 2 ? 32 : 16)
// Work-items with few outputs are many at once, so they must spare their registers.
#define PADDING_BURST (ITEM_OUTPUTS > 16 ? 4 : 1)

// One of the work-items that share a segment. Those abreast move adjacent samples.
typedef struct {
  uint column;
  uint columns;
  uint abreast;
} Mover;

// One spare value after each work-item's samples puts adjacent work-items on different banks.
INLINE uint padded(uint position) { return position + position / ITEM_OUTPUTS; }

// Loads the turns from `begin` to `end`, and returns the sum of their samples. `abreast` must be a
// constant. A whole burst needs no comparisons, since then the bounds are constants too.
INLINE Real load_turns(global const Input* source, long step, local Real* target, int abreast,
                       uint begin, uint end) {
  Input samples[TURNS];
  Real sum = 0;
#pragma unroll
  for (int turn = 0; turn < TURNS; ++turn) {
    samples[turn] = turn - begin < end - begin ? source[turn * abreast * step] : 0;
  }
#pragma unroll
  for (int turn = 0; turn < TURNS; ++turn) {
    if (turn - begin < end - begin) target[padded(turn * abreast)] = samples[turn];
    sum += samples[turn];
  }
  return sum;
}

// Loads this mover's positions from `begin` to `end`, which lie inside the signal.
INLINE Real load_inside(global const Input* origin, long step, local Real* segment, uint begin,
                        uint end, Mover mover, int abreast) {
  const uint member = mover.column % abreast;
  Real sum = 0;
#pragma unroll 1
  for (uint burst = (mover.column - member) * TURNS; burst < end; burst += mover.columns * TURNS) {
    const uint first = burst + member;
    global const Input* source = origin + first * step;
    if (burst >= begin && burst + abreast * TURNS <= end) {
      sum += load_turns(source, step, segment + padded(first), abreast, 0, TURNS);
    } else {
      sum += load_turns(source, step, segment + padded(first), abreast,
                        (max(begin, first) - first + abreast - 1) / abreast,
                        (max(end, first) - first + abreast - 1) / abreast);
    }
  }
  return sum;
}

// Loads this mover's other positions below `count`, `burst` at a time, which must be a constant.
INLINE Real load_padding(global const Input* signal, Rows rows, Sliding sliding, long origin,
                         local Real* segment, uint begin, uint end, uint count, Mover mover,
                         int burst) {
  const uint outside = count - (end - begin);
  Real sum = 0;
#pragma unroll 1
  for (uint first = mover.column; first < outside; first += burst * mover.columns) {
    uint positions[PADDING_BURST];
    long sources[PADDING_BURST];
    Real samples[PADDING_BURST];
#pragma unroll
    for (int i = 0; i < burst; ++i) {
      const uint number = first + i * mover.columns < outside ? first + i * mover.columns : first;
      positions[i] = number < begin ? number : number + (end - begin);
      sources[i] = padding_source(origin + positions[i], rows.length, sliding.edge);
    }
#pragma unroll
    for (int i = 0; i < burst; ++i) samples[i] = signal[max(sources[i], 0L) * rows.step];
#pragma unroll
    for (int i = 0; i < burst; ++i) {
      if (sources[i] < 0) samples[i] = fill_value(sliding);
      segment[padded(positions[i])] = samples[i];
      sum += samples[i];
    }
  }
  return sum;
}

// Loads `count` samples from `origin` on. False means that none of this mover's is a NaN.
INLINE bool load_segment(global const Input* signal, Rows rows, Sliding sliding, long origin,
                         local Real* segment, uint count, Mover mover) {
  const uint begin = clamp(-origin, 0L, (long)count);
  const uint end = clamp(rows.length - origin, 0L, (long)count);
  global const Input* start = signal + origin * rows.step;
  Real sum;
  if (!INTERLEAVED && mover.abreast == MANY_ABREAST) {
    sum = load_inside(start, 1, segment, begin, end, mover, MANY_ABREAST);
  } else if (!INTERLEAVED && mover.abreast == FEW_ABREAST) {
    sum = load_inside(start, rows.step, segment, begin, end, mover, FEW_ABREAST);
  } else {
    sum = load_inside(start, rows.step, segment, begin, end, mover, 1);
  }
  // Where few work-groups have padding, its code must not push the network out of their cache.
  if (PADDING_BURST > 1 && !INTERLEAVED && count - (end - begin) <= 2 * mover.columns) {
    sum += load_padding(signal, rows, sliding, origin, segment, begin, end, count, mover, 1);
  } else {
    sum += load_padding(signal, rows, sliding, origin, segment, begin, end, count, mover,
                        PADDING_BURST);
  }
  return isnan(sum);
}

INLINE void store_burst(local const Real* source, global Real* target, long step, int abreast) {
#pragma unroll
  for (int turn = 0; turn < TURNS; ++turn)
    target[turn * abreast * step] = source[padded(turn * abreast)];
}

INLINE void store_segment(local const Real* segment, uint count, Mover mover, global Real* output,
                          long step) {
  const uint member = mover.column & (mover.abreast - 1);
#pragma unroll 1
  for (uint burst = (mover.column - member) * TURNS; burst < count;
       burst += mover.columns * TURNS) {
    const uint first = burst + member;
    if (burst + mover.abreast * TURNS > count) {
#pragma unroll 1
      for (uint i = first; i < count; i += mover.abreast) output[i * step] = segment[padded(i)];
    } else if (mover.abreast == MANY_ABREAST) {
      store_burst(segment + padded(first), output + first, 1, MANY_ABREAST);
    } else if (mover.abreast == FEW_ABREAST) {
      store_burst(segment + padded(first), output + first * step, step, FEW_ABREAST);
    } else {
      store_burst(segment + padded(first), output + first * step, step, 1);
    }
  }
}

#endif
