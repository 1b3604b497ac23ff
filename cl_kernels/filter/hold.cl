// The edge mode `hold`, after the complete windows are done. A work-item writes one output.
#include "filter/signal.h"

typedef struct {
  long row;
  long index;
} Place;

// Adjacent work-items take adjacent memory.
INLINE Place place_of(long item, long rows, long length, int interleaved) {
  const Place across = {item % rows, item / rows};
  const Place along = {item / length, item % length};
  return interleaved ? across : along;
}

// Sets `count` outputs of each row, from `first` on, to the statistic that output `source` holds,
// or to their own if `source` is negative; and takes the residual if that is asked for.
kernel void repeat_statistic(BUFFER(const Input, input), Rows input_rows, BUFFER(Real, output),
                             Rows output_rows, Sliding sliding, long first, long count, long source,
                             int interleaved) {
  if ((long)get_global_id(0) >= output_rows.count * count) return;
  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  const Place place = place_of(get_global_id(0), output_rows.count, count, interleaved);
  const long index = first + place.index;
  output += row_start(output_rows, place.row);
  const Real statistic = output[(source < 0 ? index : source) * output_rows.step];
  output[index * output_rows.step] =
      final_value(statistic, input + row_start(input_rows, place.row), input_rows, sliding, index);
}
