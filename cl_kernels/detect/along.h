// Searches along the rows. A team of work-items takes one segment of one row, and its members take
// turns at its vectors. The variant's Watch screens each burst; only a burst with a hit is looked
// at more closely.
#include "common/search/seat.h"
#include "detect/bursts.h"
#include "detect/watch.h"

INLINE Tally search_segment(RowSegment segment, int member, int team, Limits limits, int output) {
  const Inputs above = (Inputs)limits.above;
  const Inputs below = (Inputs)limits.below;
  const bool looks_at_each_burst = LEAVES_AT_FIRST_HIT || output != OUTPUT_ANY;
  const int stride = team * LANES;
  Tally tally = {0, NO_HIT};
  Watch watch = start_watch(above, below);
  for (int position = member * LANES; position < segment.length; position += BURST * stride) {
    Inputs burst[BURST];
    load_burst(segment, position, stride, burst);
    prefetch_ahead(segment.start + position);
#pragma unroll
    for (int i = 0; i < BURST; ++i) watch = watch_values(watch, burst[i], above, below);
    if (!looks_at_each_burst || !any_lane(hits_seen(watch, above, below))) continue;
    if (output == OUTPUT_ANY) break;

#pragma unroll
    for (int i = 0; i < BURST; ++i) {
      const int at = position + i * stride;
      const uint hits = new_hits(segment, at, burst[i], limits);
      tally.count += popcount(hits);
      if (output != OUTPUT_COUNT)
        tally.first = min(tally.first, hits ? at + lowest_bit(hits) : NO_HIT);
    }
    if (output == OUTPUT_FIRST && tally.count > 0) break;
    watch = start_watch(above, below);
  }
  if (output == OUTPUT_ANY) tally.count = any_lane(hits_seen(watch, above, below));
  return tally;
}

kernel WORK_GROUP(GROUP_SIZE) void search(Split split, SEARCH_ARRAYS) {
  APPLY_SEARCH_OFFSETS;
  split = with_constants(split);
  local Tally shared[GROUP_SIZE];
  clear_tallies(shared);
  const Seat seat = find_seat(split, split.lines_first);
  const Unit unit = find_unit(split, seat.unit);
  const long row = start_of(numbers, unit.line);
  const long place = start_of(output_rows, row);

  Tally tally = {0, NO_HIT};
  if (seat.has_work && !is_settled(split, output, place)) {
    tally = search_segment(find_segment(input, rows, unit), seat.member, TEAMWORK ? split.team : 1,
                           limits_of(row, shared_limits, has_row_limits, row_limits), split.output);
  }
  tally = join_tallies(shared, seat, tally, split.output);
  if (seat.has_work && seat.member == 0) {
    store_tally(split, row, unit.segment, tally, tallies, output, place);
  }
}
