// Holds a row as a set of bits, and counts the bits that it shares with the query. Only the words
// in which the query has a bit are read. Each lane holds one row. What a work-item and a work-group
// do is in search.h.
#include "match/search.h"

INLINE Words matching_rows(const Query* query, int step) {
  Words common = 0;
#if UNROLL_TERMS
#pragma unroll
#endif
  for (int t = 0; t < TERMS; ++t) {
    common += count_bits(load_words(query, query->keys[t], step) & query->masks[t]);
  }
  return has_enough(common);
}
