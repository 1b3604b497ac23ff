// Copies an array to one of other strides, or of another type that holds its values.
#include "common/keys.h"
#include "common/sweep.h"

kernel WORK_GROUP(GROUP_SIZE) void copy_rows(Sweep sweep, BUFFER(const Input, source),
                                             Rows source_rows, BUFFER(OUTPUT, target),
                                             Rows target_rows) {
  APPLY_OFFSET(source);
  APPLY_OFFSET(target);
  const int most_dims = max(source_rows.dims, target_rows.dims);
  FOR_EACH_BURST(spot, sweep, most_dims) {
    global const Input* const from = source + offset_at(source_rows, spot, 0);
    global OUTPUT* const to = target + offset_at(target_rows, spot, 0);
    const long from_step = burst_step(source_rows, spot), to_step = burst_step(target_rows, spot);
    FOR_BURST(i, 0, burst_length(spot, most_dims)) to[i * to_step] = from[i * from_step];
  }
}
