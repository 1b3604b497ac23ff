// Compares one row with the query value by value, and leaves as soon as the answer is certain.
// What a work-item and a work-group do is in search.h.
#include "match/search.h"

INLINE Words matching_rows(const Query* query, int step) {
  int missing = LEAST_SHARED;
#if UNROLL_TERMS
#pragma unroll
#endif
  for (int t = 0; t < TERMS; ++t) {
    if (TERMS - t < missing) return 0;
    if (query->masks[t] == 0) continue;
    for (int column = 0; column < ROW_VALUES; ++column) {
      if (load_words(query, column, step) == query->keys[t]) {
        if (--missing == 0) return 1;
        break;
      }
    }
  }
  return 0;
}
