// The textbook filter. A work-item keeps one sorted window and slides it along a segment of
// outputs: at each step it deletes the sample that leaves and inserts the one that enters, in one
// pass. Work-items are independent.
#include "common/minima.h"
#include "filter/kept.h"
#include "filter/signal.h"
#if IS_MAD
#include "filter/sorted_mad.h"
#endif

// NaNs are counted apart, and stand in the window as infinities.
INLINE Real orderable(Real sample) { return isnan(sample) ? (Real)INFINITY : sample; }

// Puts `value` among the first `count` values, whose place `hole` is free.
INLINE void insert(Real* sorted, int count, int hole, Real value) {
  for (; hole > 0 && sorted[hole - 1] > value; --hole) sorted[hole] = sorted[hole - 1];
  for (; hole + 1 < count && sorted[hole + 1] < value; ++hole) sorted[hole] = sorted[hole + 1];
  sorted[hole] = value;
}

INLINE int place_of(const Real* sorted, Real value) {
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

INLINE Real statistic_of(const Real* kept) {
#if IS_MAD
  return mad_of_sorted(kept, WINDOW, OMITS_NAN);
#endif
  if (kept[0] == kept[KEPT - 1]) return kept[0];
  if (KEPT == 2) return BETWEEN_KEPT(kept);
  // In short parts, since one long serial sum would miss the accuracy.
  const int part_ranks = 16;
  Real sum = 0;
  for (int first = 0; first < KEPT; first += part_ranks) {
    Real part = 0;
    for (int rank = first; rank < min(first + part_ranks, KEPT); ++rank)
      part += kept[rank] * TERM_SCALE;
    sum += part;
  }
  return MEAN_FROM_SUM(sum);
}

kernel WORK_GROUP(GROUP_SIZE) void insertion(BUFFER(const Input, input), Rows input_rows,
                                             BUFFER(Real, output), Rows output_rows,
                                             BUFFER(uchar, gaps), Sliding sliding, long segment,
                                             long segments, int interleaved) {
  const long item = get_global_id(0);
  if (item >= segments * output_rows.count) return;
  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  const long row = interleaved ? item % output_rows.count : item / segments;
  const long begin = (interleaved ? item / output_rows.count : item % segments) * segment;
  const long end = min(begin + segment, output_rows.length);
  input += row_start(input_rows, row);
  output += row_start(output_rows, row);

  Real sorted[WINDOW];
  int nans = 0;
  for (int count = 0; count < WINDOW; ++count) {
    const Real sample = padded_sample(input, input_rows, sliding, begin - sliding.lead + count);
    nans += isnan(sample);
    insert(sorted, count + 1, count, orderable(sample));
  }
  for (long index = begin; index < end; ++index) {
    const Real statistic = nans > 0 ? (Real)NAN : statistic_of(sorted + FIRST_RANK);
    output[index * output_rows.step] = final_value(statistic, input, input_rows, sliding, index);
    if (nans > 0 && gaps) gaps[gaps_offset + gap_index(output_rows, row, index)] = 1;

    const long first = index - sliding.lead;
    const Real leaving = padded_sample(input, input_rows, sliding, first);
    const Real entering = padded_sample(input, input_rows, sliding, first + WINDOW);
    nans += isnan(entering) - isnan(leaving);
    insert(sorted, WINDOW, place_of(sorted, orderable(leaving)), orderable(entering));
  }
}
