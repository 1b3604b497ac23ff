// Writes the ordered list of hits. A work-item takes one unit. Its tally tells where the first hit
// is, so only a unit with several is read again, from there to the last one.
#include "detect/bursts.h"

// `list` gets the hits with the numbers `listed` and up, as many as it has rows.
kernel WORK_GROUP(GROUP_SIZE) void list_hits(Split split, BUFFER(const Input, input), Rows rows,
                                             Rows numbers, SharedLimits shared_limits,
                                             int has_row_limits, BUFFER(const Limits, row_limits),
                                             BUFFER(const Tally, tallies),
                                             BUFFER(const long, unit_starts),
                                             BUFFER(const long, tile_starts), long listed,
                                             BUFFER(long, list), Rows list_rows) {
  APPLY_OFFSET(input);
  APPLY_OFFSET(row_limits);
  APPLY_OFFSET(tallies);
  APPLY_OFFSET(unit_starts);
  APPLY_OFFSET(tile_starts);
  APPLY_OFFSET(list);
  if ((long)get_global_id(0) >= split.lines * split.segments) return;
  const Unit unit = find_unit(split, get_global_id(0));
  const long row = start_of(numbers, unit.line);
  const long index = row * split.segments + unit.segment;
  const Tally tally = tallies[index];
  if (tally.count == 0) return;
  long entry = tile_starts[index / TILE_UNITS] + unit_starts[index] - listed;
  const long end = min(entry + tally.count, list_rows.count);
  if (end <= max(entry, 0L)) return;

  const RowSegment segment = find_segment(input, rows, unit);
  const Limits limits = limits_of(row, shared_limits, has_row_limits, row_limits);
  for (int position = tally.first / LANES * LANES; entry < end && position < unit.length;
       position += BURST * LANES) {
    ulong hits = 1UL << (tally.first % LANES);
    if (tally.count > 1) {
      Inputs burst[BURST];
      load_burst(segment, position, LANES, burst);
      hits = 0;
#pragma unroll
      for (int i = 0; i < BURST; ++i) {
        hits |= (ulong)new_hits(segment, position + i * LANES, burst[i], limits) << (i * LANES);
      }
    }
    for (; hits != 0 && entry < end; hits &= hits - 1, ++entry) {
      if (entry < 0) continue;
      global long* pair = list + entry * list_rows.strides[0];
      pair[0] = row;
      pair[list_rows.step] = unit.begin + position + (63 - clz(hits & (0 - hits)));
    }
  }
}
