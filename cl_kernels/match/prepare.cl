// Turns queries into terms (see query.h), so that the search meets no repeated or unknown value.
// A work-item takes one query.
#include "common/rows.h"

#define NOT_FOUND UINT_MAX

// The dictionary holds each value of the rows with its dense number, ordered by value.
INLINE uint look_up(global const uint2* dictionary, uint entries, uint value) {
  if (entries == 0) return NOT_FOUND;
  for (uint left = entries; left > 1; left -= left / 2) {
    if (dictionary[left / 2].x <= value) dictionary += left / 2;
  }
  return dictionary->x == value ? dictionary->y : NOT_FOUND;
}

// A plane holds `values_per_plane` dense numbers; with 0 there is no dictionary, and a term's key
// is the value itself. Terms that are left over get `spare_key`.
kernel WORK_GROUP(GROUP) void prepare(long count, BUFFER(const uint, queries), Rows query_rows,
                                      BUFFER(const uint2, dictionary), uint entries,
                                      uint values_per_plane, uint spare_key, int term_count,
                                      BUFFER(uint2, terms)) {
  APPLY_OFFSET(queries);
  APPLY_OFFSET(dictionary);
  APPLY_OFFSET(terms);
  const long query = get_global_id(0);
  if (query >= count) return;
  queries += query * query_rows.strides[0];
  terms += query * term_count;

  int used = 0;
  for (int i = 0; i < query_rows.length; ++i) {
    uint2 term = (uint2)(queries[i * query_rows.step], 1);
    if (values_per_plane > 0) {
      const uint number = look_up(dictionary, entries, term.x);
      if (number == NOT_FOUND) continue;
      term = (uint2)(number / values_per_plane, 1u << number % values_per_plane);
    }
    int t = 0;
    while (t < used && terms[t].x != term.x) ++t;
    if (t < used) term.y |= terms[t].y;
    terms[t] = term;
    used = max(used, t + 1);
  }
  for (; used < term_count; ++used) terms[used] = (uint2)(spare_key, 0);
}
