// The textbook filter. A work-item keeps one sorted window and slides it along a run of outputs: at
// each step it deletes the sample that leaves and inserts the one that enters, in one pass.
// Work-items are independent.
#include "filter/kept.h"
#include "filter/signal.h"

#define VALUE REAL

// NaNs are counted apart, and stand in the window as infinities.
INLINE REAL orderable(REAL sample) { return isnan(sample) ? (REAL)INFINITY : sample; }

// Puts `value` among the first `count` values, whose place `hole` is free.
INLINE void insert(REAL* sorted, int count, int hole, REAL value) {
  for (; hole > 0 && sorted[hole - 1] > value; --hole) sorted[hole] = sorted[hole - 1];
  for (; hole + 1 < count && sorted[hole + 1] < value; ++hole) sorted[hole] = sorted[hole + 1];
  sorted[hole] = value;
}

INLINE int place_of(const REAL* sorted, REAL value) {
  int low = 0;
  for (int high = WINDOW - 1; low < high;) {
    const int middle = (low + high) / 2;
    if (sorted[middle] < value) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

INLINE REAL statistic_of(const REAL* kept) {
  if (kept[0] == kept[KEPT - 1]) return kept[0];
  if (KEPT == 2) return INTERPOLATED(kept[0], kept[KEPT - 1], WEIGHT);
  // In short runs, since one long serial sum would miss the accuracy.
  const int run = 16;
  REAL sum = 0;
  for (int first = 0; first < KEPT; first += run) {
    REAL part = 0;
    for (int rank = first; rank < min(first + run, KEPT); ++rank) part += kept[rank] * TERM_SCALE;
    sum += part;
  }
  return MEAN_FROM_SUM(sum);
}

kernel WORK_GROUP(GROUP_SIZE) void insertion(BUFFER(const INPUT_TYPE, input), Rows input_rows,
                                             BUFFER(REAL, output), Rows output_rows,
                                             BUFFER(uchar, gaps), Sliding sliding, long run_length,
                                             long runs, int interleaved) {
  const long item = get_global_id(0);
  if (item >= runs * output_rows.count) return;
  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  const long row = interleaved ? item % output_rows.count : item / runs;
  const long begin = (interleaved ? item / output_rows.count : item % runs) * run_length;
  const long end = min(begin + run_length, output_rows.length);
  input += row_start(input_rows, row);
  output += row_start(output_rows, row);

  REAL sorted[WINDOW];
  int nans = 0;
  for (int count = 0; count < WINDOW; ++count) {
    const REAL sample = padded_sample(input, input_rows, sliding, begin - sliding.lead + count);
    nans += isnan(sample);
    insert(sorted, count + 1, count, orderable(sample));
  }
  for (long index = begin; index < end; ++index) {
    const REAL statistic = nans > 0 ? (REAL)NAN : statistic_of(sorted + FIRST_RANK);
    output[index * output_rows.step] = final_value(statistic, input, input_rows, sliding, index);
    if (nans > 0 && gaps) gaps[gaps_offset + gap_index(output_rows, row, index)] = 1;

    const long first = index - sliding.lead;
    const REAL leaving = padded_sample(input, input_rows, sliding, first);
    const REAL entering = padded_sample(input, input_rows, sliding, first + WINDOW);
    nans += isnan(entering) - isnan(leaving);
    insert(sorted, WINDOW, place_of(sorted, orderable(leaving)), orderable(entering));
  }
}
