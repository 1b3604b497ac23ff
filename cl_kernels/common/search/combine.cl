// Turns the tallies of each line's segments into its result. A team of work-items takes one line:
// each adds up some of its tallies, and a tree in local memory joins them.
#include "common/search/tally.h"
#include "common/team.h"

// Of a count of hits, in `x`, and the first of them, in `y`.
INLINE long2 join_hits(long2 a, long2 b) { return (long2)(a.x + b.x, min(a.y, b.y)); }

kernel WORK_GROUP(GROUP_SIZE) void combine(Split split, int team_log2, BUFFER(const Tally, tallies),
                                           BUFFER(uchar, output), Rows output_rows) {
  APPLY_OFFSET(tallies);
  APPLY_OFFSET(output);
  local long2 slots[GROUP_SIZE];
  const Team team = team_of(GROUP_SIZE >> team_log2, 1u << team_log2, false);
  const long line = get_global_id(0) >> team_log2;
  long2 hits = (long2)(0, LONG_MAX);
  if (line < split.lines) {
#pragma unroll 8
    for (long segment = team.member; segment < split.segments; segment += team.size) {
      const Tally tally = tallies[line * split.segments + segment];
      const long first = tally.count > 0 ? segment * split.segment_length + tally.first : LONG_MAX;
      hits = join_hits(hits, (long2)(tally.count, first));
    }
  }
  TEAM_REDUCE(team, slots, hits, join_hits);
  CLOSING_BARRIER;
  if (line < split.lines && team.member == 0) {
    hits = slots[get_local_id(0)];
    store_result(split, output, row_start(output_rows, line), hits.x, hits.y);
  }
}
