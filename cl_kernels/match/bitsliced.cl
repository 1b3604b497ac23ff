// Each value has a bitset of the rows that hold it. Adding the query's bitsets with full adders
// counts for 32 rows in each word at once. What a work-item and a work-group do is in search.h.
#include "match/search.h"

// Enough to halve the largest LEAST_SHARED to 1.
#define MAX_HALVINGS 7

INLINE Words majority(Words a, Words b, Words c) { return (a & b) | (c & (a ^ b)); }

// Replaces `count` bitsets by fewer, whose sum in each row is half of theirs, and returns how many.
// Loops have constant bounds, so that the compiler unrolls them and folds `count` away.
INLINE int halve(Words bits[MOST_TERMS], int count, bool rounds_up) {
  Words odd = bits[0];
#pragma unroll
  for (int i = 0; 2 * i + 2 < TERMS; ++i) {
    if (2 * i + 2 < count) {
      const Words a = bits[2 * i + 1];
      const Words b = bits[2 * i + 2];
      bits[i] = majority(a, b, odd);
      odd ^= a ^ b;
    }
  }
  if (count % 2 == 0) {
    bits[count / 2 - 1] = rounds_up ? odd | bits[count - 1] : odd & bits[count - 1];
  } else if (rounds_up) {
    bits[count / 2] = odd;
  }
  return (count + rounds_up) / 2;
}

// A sum is at least 2k if its half, rounded down, is at least k; and at least 2k - 1 if its half,
// rounded up, is. So no bit of the sum but the carries is ever needed.
INLINE Words matching_rows(const Query* query, int step) {
  if (LEAST_SHARED > TERMS) return 0;
  Words bits[MOST_TERMS];
#pragma unroll
  for (int t = 0; t < TERMS; ++t) bits[t] = load_words(query, query->keys[t], step);
  int count = TERMS;
  int needed = LEAST_SHARED;
#pragma unroll
  for (int halving = 0; halving < MAX_HALVINGS; ++halving) {
    if (needed > 1) count = halve(bits, count, needed % 2 != 0);
    needed = (needed + 1) / 2;
  }
  Words matches = 0;
#pragma unroll
  for (int t = 0; t < TERMS; ++t) {
    if (t < count) matches |= bits[t];
  }
  return matches;
}
