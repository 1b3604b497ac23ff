// Marks the values outside each row's least and greatest survivor. Those two arrays have the
// input's shape, with no stride along a row's axes.
#include "common/keys.h"
#include "common/sweep.h"

kernel WORK_GROUP(GROUP_SIZE) void mask_values(Sweep sweep, BUFFER(const Input, input),
                                               Rows input_rows, BUFFER(const Real, lows),
                                               Rows low_rows, BUFFER(const Real, highs),
                                               Rows high_rows, BUFFER(uchar, mask),
                                               Rows mask_rows) {
  APPLY_OFFSET(input);
  APPLY_OFFSET(lows);
  APPLY_OFFSET(highs);
  APPLY_OFFSET(mask);
  const int most_dims =
      max(max(input_rows.dims, mask_rows.dims), max(low_rows.dims, high_rows.dims));
  FOR_EACH_BURST(spot, sweep, most_dims) {
    global const Input* const values = input + offset_at(input_rows, spot, 0);
    global const Real* const low = lows + offset_at(low_rows, spot, 0);
    global const Real* const high = highs + offset_at(high_rows, spot, 0);
    global uchar* const marks = mask + offset_at(mask_rows, spot, 0);
    const long step = burst_step(input_rows, spot), mask_step = burst_step(mask_rows, spot);
    const long low_step = burst_step(low_rows, spot), high_step = burst_step(high_rows, spot);
    const int length = burst_length(spot, most_dims);
#define MARK(step, low_step, high_step, mask_step)                               \
  FOR_BURST(i, 0, length) {                                                      \
    const Real value = values[i * (step)];                                       \
    marks[i * (mask_step)] =                                                     \
        1 - ((value >= low[i * (low_step)]) & (value <= high[i * (high_step)])); \
  }
    // A CPU fills its vectors only where it knows the steps.
    const bool is_dense = GROUP_SIZE == 1 && step == 1 && mask_step == 1 && low_step == high_step;
    if (is_dense && low_step == 0) {
      MARK(1, 0, 0, 1)
    } else if (is_dense && low_step == 1) {
      MARK(1, 1, 1, 1)
    } else {
      MARK(step, low_step, high_step, mask_step)
    }
  }
}
