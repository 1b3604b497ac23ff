// What detect and match share. Each searches lines (a row of detect; for match, all rows as one
// query sees them) and cuts every line into segments. One segment of one line is a unit of work.
// Its tally is the result if the line has no other segment; else combine.cl joins the tallies.
#ifndef COMMON_SEARCH_TALLY_H
#define COMMON_SEARCH_TALLY_H

#include "common/rows.h"
// Written in the types above.
#include "common/search/arguments.h"

#define NO_HIT INT_MAX

typedef struct {
  long line;
  long segment;
  long begin;
  int length;
} Unit;

INLINE Unit find_unit(Split split, long number) {
  Unit unit = {number, 0, 0, 0};
  if (split.segments > 1) {
    const ulong inner_count = split.lines_first ? split.lines : split.segments;
    const long outer = (ulong)number / inner_count;
    const long inner = number - outer * inner_count;
    unit.line = split.lines_first ? inner : outer;
    unit.segment = split.lines_first ? outer : inner;
  }
  unit.begin = unit.segment * split.segment_length;
  unit.length = (int)min(split.length - unit.begin, (long)split.segment_length);
  return unit;
}

// Whether the carried result at `place` in the output is final, so that its line needs no search.
INLINE bool is_settled(Split split, global const uchar* output, long place) {
  if (!split.carry || split.output == OUTPUT_COUNT) return false;
  return split.output == OUTPUT_ANY ? output[place] != 0 : ((global const long*)output)[place] >= 0;
}

INLINE void store_result(Split split, global uchar* output, long place, long count, long first) {
  const bool settled = is_settled(split, output, place);
  if (split.output == OUTPUT_ANY) {
    // No bool is converted to 8 bits: in Mesa 22's llvmpipe that always gives 1.
    output[place] = (uchar)min(count + settled, 1L);
    return;
  }
  global long* result = (global long*)output + place;
  if (split.output == OUTPUT_COUNT) {
    *result = count + (split.carry ? *result : 0);
  } else if (!settled) {
    // All bits are set if there is no hit. Mesa 22's llvmpipe gets a select wrong here.
    *result = (long)((ulong)split.origin + first) | ((count - 1) >> 63);
  }
}

INLINE void store_tally(Split split, long line, long segment, Tally tally, global Tally* tallies,
                        global uchar* output, long place) {
  if (split.segments > 1 || split.output == OUTPUT_HITS) {
    tallies[line * split.segments + segment] = tally;
  } else {
    store_result(split, output, place, tally.count, tally.first);
  }
}

#endif
