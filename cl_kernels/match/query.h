// What each variant of match works with.
//
// The index is a number of planes of `pitch` vectors. Each word of a plane tells of ROWS_PER_WORD
// rows, and a step is one vector. A query is TERMS terms, one for each of its values or for each
// plane; prepare.cl makes them, and lib/match/index.hpp says what they mean for each variant.
// TERMS, ROW_VALUES and LEAST_SHARED may be known only at run time; arrays then have the largest
// size.
#ifndef MATCH_QUERY_H
#define MATCH_QUERY_H

#include "common/lanes.h"

#define STEP_ROWS (LANES * ROWS_PER_WORD)

typedef IN_LANES(uint) Words;

typedef struct {
  global const Words* index;  // Where the segment starts in the first plane.
  long pitch;
  uint keys[MOST_TERMS];
  uint masks[MOST_TERMS];  // 0 in a term that is left over.
} Query;

INLINE Words load_words(const Query* query, uint plane, int step) {
  return (query->index + plane * query->pitch)[step];
}

INLINE Words count_bits(Words words) {
#if !VECTOR_CPU || LANES == 1
  return popcount(words);
#else
  // On a CPU the built-in takes the vector apart.
  words -= (words >> 1) & 0x55555555u;
  words = (words & 0x33333333u) + ((words >> 2) & 0x33333333u);
  return (((words + (words >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24;
#endif
}

// 1 in each lane whose row has enough values in common, else 0: the sign of a difference.
INLINE Words has_enough(Words common) { return ((Words)(LEAST_SHARED - 1) - common) >> 31; }

#endif
