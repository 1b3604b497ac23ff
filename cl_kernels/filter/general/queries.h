// The jobs that ask more of a window than two cuts, or whose windows are ranges: the MAD, an own
// rank, several quantiles, and any statistic by ranges. A *query* is one window that has an output.
// It belongs to the tile in which it begins, and queries are numbered in the order of the tape.
#ifndef FILTER_GENERAL_QUERIES_H
#define FILTER_GENERAL_QUERIES_H

#include "filter/general/tape.h"

// A kernel's parameters after JOB_PARAMETERS.
#define QUERY_PARAMETERS Queries queries, BUFFER(const long, ranges)

typedef struct {
  long first;
  long end;
} Numbers;

typedef struct {
  Segment segment;
  long row_end;  // With ranges: the number of the next row's first query.
  long output;
  uint begin;  // In the tile.
  uint end;
} Query;

// How many of `count` ranges have a sum of these two bounds that is under `sum`.
INLINE long ranges_before(global const long* bounds, global const long* other_bounds, long stride,
                          long count, long sum) {
  long earlier = 0;
  for (long left = count; left > 0;) {
    const long skipped = left / 2, at = (earlier + skipped) * stride;
    const int is_earlier = bounds[at] + other_bounds[at] < sum;
    earlier += is_earlier * (skipped + 1);
    left = skipped - (is_earlier & ~left);
  }
  return earlier;
}

// The number of the first range that begins at this position of the tape, or later. With ranges, a
// segment is a whole row.
INLINE long first_range_from(const Job* job, const Queries* queries, global const long* ranges,
                             long position) {
  const long row = (ulong)position / (ulong)job->tape.segment_length;
  const long sample = position - row * job->tape.segment_length + queries->origin;
  const long outputs = job->output_rows.length;
  return row * outputs + ranges_before(ranges, ranges, queries->range_stride, outputs, 2 * sample);
}

// Without ranges, the numbers are the positions in the tile, and some have no query.
INLINE Numbers queries_in(const Job* job, const Queries* queries, global const long* ranges,
                          Tile tile) {
  Numbers numbers = {0, tile.windows};
  if (queries->has_ranges && tile.windows > 0) {
    numbers.first = first_range_from(job, queries, ranges, tile.first);
    numbers.end = first_range_from(job, queries, ranges, tile.first + tile.windows);
  }
  return numbers;
}

// Keeps a query, which starts as {0}, up with a rising number. Says whether that has one.
INLINE bool follow_query(const Job* job, const Queries* queries, global const long* ranges,
                         long first, long number, Query* query) {
  if (!queries->has_ranges) {
    const bool has_output = follow(job, &query->segment, first, number);
    query->output = query->segment.first_output + number;
    query->begin = number;
    query->end = number + job->sliding.window;
    return has_output;
  }
  const long outputs = job->output_rows.length;
  if (number >= query->row_end) {
    const long row = (ulong)number / (ulong)outputs;
    query->segment = find_segment(job, first, max(row * job->tape.segment_length - first, 0L));
    query->row_end = (row + 1) * outputs;
  }
  query->output = number - query->row_end + outputs;
  global const long* const range = ranges + query->output * queries->range_stride;
  const long origin = queries->origin + query->segment.first_output;
  query->begin = range[0] - origin;
  query->end = range[queries->range_step] - origin;
  return true;
}

// Whether a window of `count` values has a result.
INLINE bool has_answer(const Job* job, const Queries* queries, const Query* query, uint count) {
  if (!queries->has_ranges) return has_result(job, &query->segment, query->begin, count);
  return count >= job->statistic.least_count &&
         (job->statistic.omits_nan || count == query->end - query->begin);
}

INLINE void store_answer(const Job* job, const Queries* queries, const Query* query, int plane,
                         Real answer) {
  query->segment.output[query->output * job->output_rows.step + plane * queries->plane_stride] =
      final_value(answer, query->segment.input, job->input_rows, job->sliding, query->output);
}

#endif
