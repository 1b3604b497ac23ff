// How keys become the unsigned words that a network sorts. The host defines WORD_BYTES, 4 or 8.
//
// Keys alone are sorted as their codes. A stable sort puts each key's position under its code, so
// that no two words are equal, and later fetches what goes with the key by that position. Where
// both don't fit one word, it sorts twice, like a radix sort with two digits:
//
//     first pass:   | the code's lower bits               | position |
//     second pass:  | its upper bits | rank after the first | position |
#ifndef SORT_WORDS_H
#define SORT_WORDS_H

#include "sort/job.h"

// Vectors on a CPU, and scalars on a GPU.
#ifdef LANE_WORDS
#define WORDS LANE_WORDS
#define CODES JOIN(CODE, LANES)
#else
#define WORDS TILE_WORD
#define CODES CODE
#endif

#define TWO_PASSES (STABLE && KEY_BYTES == WORD_BYTES)

#define TO_WORDS JOIN(convert_, WORDS)
#define TO_CODES JOIN(convert_, CODES)

INLINE WORDS encode(WORDS key, clsift_order order) {
  const CODES bits = TO_CODES(key);
  return TO_WORDS(SORT_CODE(CODES, bits, order));
}

INLINE WORDS decode(WORDS word, clsift_order order) {
  const CODES code = TO_CODES(word);
  return TO_WORDS(CLSIFT_DECODE(CODES, code, order));
}

INLINE WORDS first_word(WORDS code, uint position, uint position_bits) {
  return (code << position_bits) | (WORDS)position;
}

// The bits of a code that first_word drops.
INLINE WORDS upper_bits(WORDS code, uint position_bits) {
  return code >> (8 * WORD_BYTES - position_bits);
}

INLINE WORDS position_in(WORDS word, uint position_bits) {
  return word & (WORDS)((1U << position_bits) - 1);
}

INLINE WORDS second_word(WORDS upper, uint rank, WORDS position, uint position_bits) {
  const WORDS ranked = (upper << position_bits) | (WORDS)rank;
  return (ranked << position_bits) | position;
}

#endif
