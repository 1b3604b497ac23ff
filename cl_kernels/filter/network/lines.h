// Moves one signal's line of a tile between global and local memory. Index arithmetic competes with
// the network for the same units, so the line goes in chunks whose offsets are all constants.
#ifndef FILTER_NETWORK_LINES_H
#define FILTER_NETWORK_LINES_H

#include "filter/signal.h"

// A large team needs a step of 1. A team of one suits interleaved signals.
#define SMALL_TEAM 8
#define LARGE_TEAM 32
// The values of a chunk that each member of a team moves.
#define TURNS(team) ((team) == 1 ? RUN : 16)

// One of the work-items that share a line.
typedef struct {
  uint column;
  uint columns;
  uint team;
} Share;

// One spare value after each run puts adjacent work-items on different banks.
INLINE uint padded(uint position) { return position + position / RUN; }

// Returns the sum of the samples. `team` must be a constant.
INLINE REAL load_chunk(global const INPUT_TYPE* source, long step, local REAL* target, int team) {
  INPUT_TYPE samples[TURNS(1)];
  REAL sum = 0;
#pragma unroll
  for (int turn = 0; turn < TURNS(team); ++turn) samples[turn] = source[turn * team * step];
#pragma unroll
  for (int turn = 0; turn < TURNS(team); ++turn) {
    target[padded(turn * team)] = samples[turn];
    sum += samples[turn];
  }
  return sum;
}

// For a chunk that reaches past the signal or the line. It keeps a few loads in flight.
INLINE REAL load_ragged_chunk(global const INPUT_TYPE* signal, Rows rows, Sliding sliding,
                              long origin, local REAL* line, uint first, uint end, uint team) {
  REAL sum = 0;
#pragma unroll 1
  for (; first < end; first += 4 * team) {
    long sources[4];
    REAL samples[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      sources[i] = origin + min(first + i * team, end - 1);
      if ((ulong)sources[i] >= (ulong)rows.length) {
        sources[i] = padding_source(sources[i], rows.length, sliding.edge);
      }
    }
#pragma unroll
    for (int i = 0; i < 4; ++i) samples[i] = signal[max(sources[i], 0L) * rows.step];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      if (sources[i] < 0) samples[i] = fill_value(sliding);
      if (first + i * team < end) line[padded(first + i * team)] = samples[i];
      sum += samples[i];
    }
  }
  return sum;
}

// Loads `count` samples from `origin` on. False means that none of this share is a NaN.
INLINE bool load_line(global const INPUT_TYPE* signal, Rows rows, Sliding sliding, long origin,
                      local REAL* line, uint count, Share share) {
  const uint member = share.column & (share.team - 1);
  const uint turns = TURNS(share.team);
  const uint begin = clamp(-origin, 0L, (long)count);
  const uint end = clamp(rows.length - origin, 0L, (long)count);
  REAL sum = 0;
#pragma unroll 1
  for (uint chunk = (share.column - member) * turns; chunk < count;
       chunk += share.columns * turns) {
    const uint first = chunk + member;
    const uint past = chunk + share.team * turns;
    global const INPUT_TYPE* source = signal + (origin + first) * rows.step;
    if (chunk < begin || past > end) {
      sum += load_ragged_chunk(signal, rows, sliding, origin, line, first, min(past, count),
                               share.team);
    } else if (share.team == LARGE_TEAM) {
      sum += load_chunk(source, 1, line + padded(first), LARGE_TEAM);
    } else if (share.team == SMALL_TEAM) {
      sum += load_chunk(source, rows.step, line + padded(first), SMALL_TEAM);
    } else {
      sum += load_chunk(source, rows.step, line + padded(first), 1);
    }
  }
  return isnan(sum);
}

INLINE void store_chunk(local const REAL* source, global REAL* target, long step, int team) {
#pragma unroll
  for (int turn = 0; turn < TURNS(team); ++turn)
    target[turn * team * step] = source[padded(turn * team)];
}

INLINE void store_line(local const REAL* line, uint count, Share share, global REAL* output,
                       long step) {
  const uint member = share.column & (share.team - 1);
  const uint turns = TURNS(share.team);
#pragma unroll 1
  for (uint chunk = (share.column - member) * turns; chunk < count;
       chunk += share.columns * turns) {
    const uint first = chunk + member;
    if (chunk + share.team * turns > count) {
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
