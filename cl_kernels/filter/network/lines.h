// Moves one signal's line of a tile between global and local memory. Index arithmetic competes with
// the network for the same units, so the line goes in chunks whose offsets are all constants.
#ifndef FILTER_NETWORK_LINES_H
#define FILTER_NETWORK_LINES_H

#include "filter/signal.h"

// A large team needs a step of 1. A team of one suits interleaved signals.
#define SMALL_TEAM 8
#define LARGE_TEAM 32
// The values of a chunk that each member of a team moves. A mean of a wide window needs so many
// registers anyway that more loads in flight cost it nothing.
#define TURNS (INTERLEAVED && RUN > 16 && KEPT > 2 ? 32 : 16)
// Short runs live on many work-items at once, so they must spare their registers.
#define PADDING_BATCH (RUN > 16 ? 4 : 1)

// One of the work-items that share a line. Those of a team move adjacent samples.
typedef struct {
  uint column;
  uint columns;
  uint team;
} Share;

// One spare value after each run puts adjacent work-items on different banks.
INLINE uint padded(uint position) { return position + position / RUN; }

// Loads the turns from `begin` to `end`, and returns the sum of their samples. `team` must be a
// constant. A whole chunk needs no comparisons, since then the bounds are constants too.
INLINE REAL load_turns(global const INPUT_TYPE* source, long step, local REAL* target, int team,
                       uint begin, uint end) {
  INPUT_TYPE samples[TURNS];
  REAL sum = 0;
#pragma unroll
  for (int turn = 0; turn < TURNS; ++turn) {
    samples[turn] = turn - begin < end - begin ? source[turn * team * step] : 0;
  }
#pragma unroll
  for (int turn = 0; turn < TURNS; ++turn) {
    if (turn - begin < end - begin) target[padded(turn * team)] = samples[turn];
    sum += samples[turn];
  }
  return sum;
}

// Loads this share of the positions from `begin` to `end`, which lie inside the signal.
INLINE REAL load_inside(global const INPUT_TYPE* origin, long step, local REAL* line, uint begin,
                        uint end, Share share, int team) {
  const uint member = share.column % team;
  REAL sum = 0;
#pragma unroll 1
  for (uint chunk = (share.column - member) * TURNS; chunk < end; chunk += share.columns * TURNS) {
    const uint first = chunk + member;
    global const INPUT_TYPE* source = origin + first * step;
    if (chunk >= begin && chunk + team * TURNS <= end) {
      sum += load_turns(source, step, line + padded(first), team, 0, TURNS);
    } else {
      sum += load_turns(source, step, line + padded(first), team,
                        (max(begin, first) - first + team - 1) / team,
                        (max(end, first) - first + team - 1) / team);
    }
  }
  return sum;
}

// Loads this share of the other positions below `count`, a few at a time.
INLINE REAL load_padding(global const INPUT_TYPE* signal, Rows rows, Sliding sliding, long origin,
                         local REAL* line, uint begin, uint end, uint count, Share share) {
  const uint outside = count - (end - begin);
  REAL sum = 0;
#pragma unroll 1
  for (uint first = share.column; first < outside; first += PADDING_BATCH * share.columns) {
    uint positions[PADDING_BATCH];
    long sources[PADDING_BATCH];
    REAL samples[PADDING_BATCH];
#pragma unroll
    for (int i = 0; i < PADDING_BATCH; ++i) {
      const uint number = first + i * share.columns < outside ? first + i * share.columns : first;
      positions[i] = number < begin ? number : number + (end - begin);
      sources[i] = padding_source(origin + positions[i], rows.length, sliding.edge);
    }
#pragma unroll
    for (int i = 0; i < PADDING_BATCH; ++i) samples[i] = signal[max(sources[i], 0L) * rows.step];
#pragma unroll
    for (int i = 0; i < PADDING_BATCH; ++i) {
      if (sources[i] < 0) samples[i] = fill_value(sliding);
      line[padded(positions[i])] = samples[i];
      sum += samples[i];
    }
  }
  return sum;
}

// Loads `count` samples from `origin` on. False means that none of this share is a NaN.
INLINE bool load_line(global const INPUT_TYPE* signal, Rows rows, Sliding sliding, long origin,
                      local REAL* line, uint count, Share share) {
  const uint begin = clamp(-origin, 0L, (long)count);
  const uint end = clamp(rows.length - origin, 0L, (long)count);
  global const INPUT_TYPE* start = signal + origin * rows.step;
  REAL sum;
  if (!INTERLEAVED && share.team == LARGE_TEAM) {
    sum = load_inside(start, 1, line, begin, end, share, LARGE_TEAM);
  } else if (!INTERLEAVED && share.team == SMALL_TEAM) {
    sum = load_inside(start, rows.step, line, begin, end, share, SMALL_TEAM);
  } else {
    sum = load_inside(start, rows.step, line, begin, end, share, 1);
  }
  return isnan(sum + load_padding(signal, rows, sliding, origin, line, begin, end, count, share));
}

INLINE void store_chunk(local const REAL* source, global REAL* target, long step, int team) {
#pragma unroll
  for (int turn = 0; turn < TURNS; ++turn) target[turn * team * step] = source[padded(turn * team)];
}

INLINE void store_line(local const REAL* line, uint count, Share share, global REAL* output,
                       long step) {
  const uint member = share.column & (share.team - 1);
#pragma unroll 1
  for (uint chunk = (share.column - member) * TURNS; chunk < count;
       chunk += share.columns * TURNS) {
    const uint first = chunk + member;
    if (chunk + share.team * TURNS > count) {
#pragma unroll 1
      for (uint i = first; i < count; i += share.team) output[i * step] = line[padded(i)];
    } else if (share.team == LARGE_TEAM) {
      store_chunk(line + padded(first), output + first, 1, LARGE_TEAM);
    } else if (share.team == SMALL_TEAM) {
      store_chunk(line + padded(first), output + first * step, step, SMALL_TEAM);
    } else {
      store_chunk(line + padded(first), output + first * step, step, 1);
    }
  }
}

#endif
