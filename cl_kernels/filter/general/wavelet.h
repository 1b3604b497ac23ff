// A wavelet matrix finds the code of any rank within any range of a sequence. Each level records
// one bit of every code, from the top, and then moves the codes whose bit is 0 to the front, in
// order. Level 0 tells present samples from missing ones, so it counts a window's values.
//
// Its parameters are WAVELET_SPACE, local or global, and DESCENT_UNROLL, the levels to unroll.
#ifndef FILTER_GENERAL_WAVELET_H
#define FILTER_GENERAL_WAVELET_H

#include "filter/general/cuts.h"

typedef struct {
  WAVELET_SPACE const LevelWord* words;
  uint level_words;
  int levels;
  WAVELET_SPACE const Key* values;  // Where codes are ranks: the bits of each.
} Wavelet;

// The kernel's own. It is infinity for the codes past that of infinity.
INLINE Real value_of_code(Wavelet wavelet, Key code);

// For the codes from `item` * ITEM_CODES on; `zeros` has a bit for each.
INLINE void record_zeros(WAVELET_SPACE LevelWord* level, uint item, uint zeros, uint zeros_before) {
#ifdef __ENDIAN_LITTLE__
  const uint half_word = item % 2;
#else
  const uint half_word = 1 - item % 2;
#endif
  ((WAVELET_SPACE ushort*)(level + item / 2))[half_word] = zeros;
  if (item % 2 == 1) ((WAVELET_SPACE uint*)(level + item / 2))[1] = zeros_before + popcount(zeros);
}

INLINE void record_end(WAVELET_SPACE LevelWord* last_word, uint all_zeros) {
  ((WAVELET_SPACE uint*)last_word)[0] = 0;
  ((WAVELET_SPACE uint*)last_word)[1] = all_zeros;
}

INLINE uint zeros_before(WAVELET_SPACE const LevelWord* level, uint position) {
  const LevelWord word = level[position / WORD_CODES];
  return word.y - popcount(word.x >> position);
}

// Some places in one level.
typedef struct {
  uint begin;
  uint end;
} Interval;

INLINE uint length_of(Interval interval) { return interval.end - interval.begin; }

// Where their codes lie in the next level.
typedef struct {
  Interval zeros;
  Interval ones;
} Halves;

INLINE Halves halves_of(Wavelet wavelet, int depth, Interval node) {
  WAVELET_SPACE const LevelWord* const level = wavelet.words + depth * wavelet.level_words;
  const uint all_zeros = level[wavelet.level_words - 1].y;
  const uint begin = zeros_before(level, node.begin), end = zeros_before(level, node.end);
  const Halves halves = {{begin, end},
                         {all_zeros + node.begin - begin, all_zeros + node.end - end}};
  return halves;
}

// Where level 0 moves the values among some samples.
INLINE Interval values_among(Wavelet wavelet, uint begin, uint end) {
  const Interval values = {zeros_before(wavelet.words, begin), zeros_before(wavelet.words, end)};
  return values;
}

// The code with the given rank among those values.
INLINE Key descend(Wavelet wavelet, Interval node, uint rank) {
  Key code = 0;
#pragma unroll DESCENT_UNROLL
  for (int depth = 1; depth < wavelet.levels; ++depth) {
    const Halves halves = halves_of(wavelet, depth, node);
    const uint zeros = length_of(halves.zeros);
    const bool is_one = rank >= zeros;
    rank = min(rank, rank - zeros);  // The difference wraps round unless the bit is 1.
    node.begin = is_one ? halves.ones.begin : halves.zeros.begin;
    node.end = is_one ? halves.ones.end : halves.zeros.end;
    code = 2 * code + is_one;
  }
  return code;
}

// Finds the codes of the cuts of the window at `start`. `full` is for a window with no gap.
INLINE Ranks find_cuts(Wavelet wavelet, Statistic statistic, Ranks full, uint start, Key* low,
                       Key* high) {
  const Interval values = values_among(wavelet, start, start + (uint)full.count);
  const uint count = length_of(values);
  const Ranks ranks = count == (uint)full.count ? full : ranks_of(statistic, count);
  *low = descend(wavelet, values, ranks.low);
  *high = (uint)ranks.high == (uint)ranks.low ? *low : descend(wavelet, values, ranks.high);
  return ranks;
}

#endif
