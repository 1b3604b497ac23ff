// For the kernels that read each window where it lies.
#ifndef FILTER_GENERAL_WINDOWS_H
#define FILTER_GENERAL_WINDOWS_H

#include "filter/signal.h"

typedef struct {
  global const Input* input;
  global Real* output;
  global const long* ranges;
  Rows input_rows;
  Rows output_rows;
  Sliding sliding;
  Statistic statistic;
  Queries queries;
} Job;

// A kernel's first parameters, and the job that they make.
#define JOB_PARAMETERS                                                                           \
  BUFFER(const Input, input), BUFFER(Real, output), BUFFER(const long, ranges), Rows input_rows, \
      Rows output_rows, Sliding sliding, Statistic statistic, Queries queries
#define JOB_OF_PARAMETERS                                                                     \
  {                                                                                           \
    APPLY_OFFSET(input), APPLY_OFFSET(output), APPLY_OFFSET(ranges), input_rows, output_rows, \
        sliding, statistic, queries                                                           \
  }

// Positions of a signal. Those beyond its ends are padding that counts.
typedef struct {
  long begin;
  long end;
} Window;

INLINE Window window_of(const Job* job, long output) {
  Window window = {output - job->sliding.lead, output - job->sliding.lead + job->sliding.window};
  if (job->queries.has_ranges) {
    global const long* const range = job->ranges + output * job->queries.range_stride;
    window.begin = range[0] - job->queries.origin;
    window.end = range[job->queries.range_step] - job->queries.origin;
  } else if (job->sliding.edge == EDGE_SHRINK) {
    window.begin = max(window.begin, 0L);
    window.end = min(window.end, job->input_rows.length);
  } else if (job->sliding.edge == EDGE_HOLD) {
    window.begin = clamp(window.begin, 0L, job->input_rows.length - job->sliding.window);
    window.end = window.begin + job->sliding.window;
  }
  return window;
}

#endif
