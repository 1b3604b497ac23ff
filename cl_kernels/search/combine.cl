// Turns the tallies of each line's segments into its result. A team of `team` work-items, a power
// of two, takes one line: each adds up every team-th tally, and a tree in local memory joins them.
#include "search/tally.h"

kernel WORK_GROUP(GROUP) void combine(Split split, int team, BUFFER(const Tally, tallies),
                                      BUFFER(uchar, output), Rows output_rows) {
  APPLY_OFFSET(tallies);
  APPLY_OFFSET(output);
  local long counts[GROUP];
  local long firsts[GROUP];
  const int item = get_local_id(0);
  const int member = item & (team - 1);
  const long line = get_global_id(0) >> (31 - clz(team | 1));

  long count = 0;
  long first = LONG_MAX;
  if (line < split.lines) {
#pragma unroll 8
    for (long segment = member; segment < split.segments; segment += team) {
      const Tally tally = tallies[line * split.segments + segment];
      count += tally.count;
      first = min(first, tally.count > 0 ? segment * split.segment_length + tally.first : LONG_MAX);
    }
  }
  counts[item] = count;
  firsts[item] = first;
  // A loop that could skip its barrier altogether is miscompiled by PoCL.
  int distance = team;
  do {
    distance /= 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (member < distance) {
      counts[item] += counts[item + distance];
      firsts[item] = min(firsts[item], firsts[item + distance]);
    }
  } while (distance > 1);
  if (line < split.lines && member == 0) {
    store_result(split, output, row_start(output_rows, line), counts[item], firsts[item]);
  }
}
