// Compares every value of a row with every value of the query, and sums the outcomes with no
// branch. Each lane holds one row. What a work-item and a work-group do is in search.h.
#include "match/search.h"

INLINE Words matching_rows(const Query* query, int step) {
  Words row[MOST_ROW_VALUES];
#pragma unroll
  for (int column = 0; column < ROW_VALUES; ++column) row[column] = load_words(query, column, step);
  Words common = 0;
#if UNROLL_TERMS
#pragma unroll
#endif
  for (int t = 0; t < TERMS; ++t) {
    // An "or", so that a value that the row repeats counts once.
    Ints found = 0;
#pragma unroll
    for (int column = 0; column < ROW_VALUES; ++column) found |= row[column] == query->keys[t];
    common += IN_LANES(as_uint)(found) & query->masks[t];
  }
  return has_enough(common);
}
