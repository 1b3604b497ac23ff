// Turns queries into terms (see query.h), so that the search meets no repeated or unknown value.
// A work-item makes one term.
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

typedef struct {
  global const uint* values;
  long step;
  int length;
} Values;

INLINE bool is_repeat(Values query, int position) {
  int equals = 0;
  for (int i = 0; i < position; ++i) {
    equals += query.values[i * query.step] == query.values[position * query.step];
  }
  return equals > 0;
}

// A plane holds `values_per_plane` dense numbers; with 0 there is no dictionary, and a term's key
// is the value itself. There is a term for each value, or else one for each plane. Terms that are
// left over get `spare_key`.
kernel WORK_GROUP(GROUP_SIZE) void prepare(long count, BUFFER(const uint, queries), Rows query_rows,
                                           BUFFER(const uint2, dictionary), uint entries,
                                           uint values_per_plane, uint spare_key, int term_count,
                                           BUFFER(uint2, terms)) {
  APPLY_OFFSET(queries);
  APPLY_OFFSET(dictionary);
  APPLY_OFFSET(terms);
  const long item = get_global_id(0);
  if (item >= count * term_count) return;
  const long row = (ulong)item / (uint)term_count;
  const int t = item - row * term_count;
  const Values query = {queries + row * query_rows.strides[0], query_rows.step, query_rows.length};

  uint2 term = (uint2)(spare_key, 0);
  if (term_count < query.length) {
    term.x = t * values_per_plane < entries ? t : spare_key;
    for (int i = 0; i < query.length; ++i) {
      const uint number = look_up(dictionary, entries, query.values[i * query.step]);
      if (number / values_per_plane == t) term.y |= 1u << (number % values_per_plane);
    }
  } else if (!is_repeat(query, t)) {
    const uint value = query.values[t * query.step];
    const uint number = look_up(dictionary, entries, value);
    if (values_per_plane == 0) {
      term = (uint2)(value, 1);
    } else if (number != NOT_FOUND) {
      term = (uint2)(number / values_per_plane, 1u << (number % values_per_plane));
    }
  }
  terms[item] = term;
}
