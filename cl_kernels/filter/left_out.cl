// The steps before and after a filter whose ranges leave samples out.
#include "common/keys.h"
#include "common/sweep.h"
#include "filter/left_out.h"

// Copies each swept sample. Those that are kept come first, in order; the others fill the row from
// its end, where no range reaches.
kernel WORK_GROUP(GROUP_SIZE) void close_up(Sweep sweep, BUFFER(const Input, input),
                                            Rows input_rows, BUFFER(const RangeEntry, entries),
                                            BUFFER(Input, kept), Rows kept_rows) {
  APPLY_OFFSET(input);
  APPLY_OFFSET(entries);
  APPLY_OFFSET(kept);
  FOR_EACH_SPOT(spot, sweep) {
    const long position = position_at(spot);
    const long place = entries[position].place;
    const long earlier = KEPT_BEFORE(place) - KEPT_BEFORE(entries[0].place);
    const long target = place >= 0 ? earlier : kept_rows.length - 1 - (position - earlier);
    kept[offset_at(kept_rows, spot, target - position)] = input[offset_at(input_rows, spot, 0)];
  }
}

// Sets a swept output to NaN if its sample is left out.
kernel WORK_GROUP(GROUP_SIZE) void blank(Sweep sweep, BUFFER(const RangeEntry, entries),
                                         BUFFER(Real, output), Rows output_rows) {
  APPLY_OFFSET(entries);
  APPLY_OFFSET(output);
  FOR_EACH_SPOT(spot, sweep) {
    if (entries[position_at(spot)].place < 0) output[offset_at(output_rows, spot, 0)] = NAN;
  }
}
