// Copies the lines of rows that have several axes, so that each row is one line.
#include "common/keys.h"
#include "common/sweep.h"

kernel WORK_GROUP(GROUP_SIZE) void gather_lines(Sweep sweep, BUFFER(const Input, input),
                                                Rows input_rows, BUFFER(Input, gathered),
                                                Rows gathered_rows) {
  APPLY_OFFSET(input);
  APPLY_OFFSET(gathered);
  const int most_dims = max(input_rows.dims, gathered_rows.dims);
  FOR_EACH_BURST(spot, sweep, most_dims) {
    global const Input* const from = input + offset_at(input_rows, spot, 0);
    global Input* const to = gathered + offset_at(gathered_rows, spot, 0);
    const long from_step = burst_step(input_rows, spot), to_step = burst_step(gathered_rows, spot);
    FOR_BURST(i, 0, burst_length(spot, most_dims)) to[i * to_step] = from[i * from_step];
  }
}
