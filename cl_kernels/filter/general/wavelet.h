// A wavelet matrix finds the code of any rank within any range of a sequence. Each level records
// one bit of every code, from the top, and then moves the codes whose bit is 0 to the front, in
// order. Level 0 tells present samples from missing ones, so it counts a window's values.
//
// Define WAVELET_SPACE as local or global before including the file.
#ifndef FILTER_GENERAL_WAVELET_H
#define FILTER_GENERAL_WAVELET_H

#include "filter/general/cuts.h"

typedef struct {
  WAVELET_SPACE const LevelWord* words;
  uint level_words;
  int levels;
} Wavelet;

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

// The code with the given rank among those that level 0 moved to `begin` up to `end`.
INLINE Key descend(Wavelet wavelet, uint begin, uint end, uint rank) {
  WAVELET_SPACE const LevelWord* level = wavelet.words;
  Key code = 0;
#pragma unroll DESCENT_UNROLL
  for (int depth = 1; depth < wavelet.levels; ++depth) {
    level += wavelet.level_words;
    const uint all_zeros = level[wavelet.level_words - 1].y;
    const uint begin_zeros = zeros_before(level, begin);
    const uint end_zeros = zeros_before(level, end);
    const uint zeros = end_zeros - begin_zeros;
    const bool is_one = rank >= zeros;
    rank = min(rank, rank - zeros);  // The difference wraps round unless the bit is 1.
    begin = is_one ? all_zeros + begin - begin_zeros : begin_zeros;
    end = is_one ? all_zeros + end - end_zeros : end_zeros;
    code = 2 * code + is_one;
  }
  return code;
}

// Finds the codes of the cuts of the window at `start`. `full` is for a window with no gap.
INLINE Ranks find_cuts(Wavelet wavelet, Statistic statistic, Ranks full, uint start, Key* low,
                       Key* high) {
  const uint begin = zeros_before(wavelet.words, start);
  const uint end = zeros_before(wavelet.words, start + (uint)full.count);
  const Ranks ranks = end - begin == (uint)full.count ? full : ranks_of(statistic, end - begin);
  *low = descend(wavelet, begin, end, ranks.low);
  *high = (uint)ranks.high == (uint)ranks.low ? *low : descend(wavelet, begin, end, ranks.high);
  return ranks;
}

#endif
