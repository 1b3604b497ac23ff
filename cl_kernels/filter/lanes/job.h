// What the kernels that work in a CPU's lanes know of their job. Counts and positions are small
// whole numbers, so Reals hold them exactly, and their comparisons can choose among Reals.
#ifndef FILTER_LANES_JOB_H
#define FILTER_LANES_JOB_H

#include "filter/lanes/octets.h"

// Unlike fmin and fmax, these are one instruction each. With a NaN they give `b`.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct {
  Rows input_rows;
  Rows output_rows;
  Sliding sliding;
  Statistic statistic;
  Bundling bundling;
} Job;

// A kernel's parameters, and the job that they make.
#define JOB_PARAMETERS                                                                    \
  BUFFER(const Input, input), BUFFER(Real, output), BUFFER(uchar, gaps), Rows input_rows, \
      Rows output_rows, Sliding sliding, Statistic statistic, Bundling bundling
#define JOB_OF_PARAMETERS \
  { input_rows, output_rows, sliding, statistic, bundling }

// How many values the windows of a bundle need for a result.
typedef struct {
  Reals begin;  // A NaN among these positions gives NaN.
  Reals end;
  Real window;
  Real least;
} Needs;

INLINE Needs needs_of(const Job* job, const Octet* octets) {
  const long beyond_all = 1 << 22;
  LANES_OF(REAL) begin = {(Reals)0}, end = {(Reals)(job->statistic.omits_nan ? 0 : beyond_all)};
  if (job->sliding.edge == EDGE_SHRINK && !job->statistic.omits_nan) {
    for (int lane = 0; lane < LANES; ++lane) {
      const long origin = octets[lane / 8].first[lane % 8] - job->sliding.lead;
      begin.lane[lane] = max(-origin, 0L);
      end.lane[lane] = clamp(job->input_rows.length - origin, 0L, beyond_all);
    }
  }
  const Needs needs = {begin.all, end.all, job->sliding.window, job->statistic.least_count};
  return needs;
}

// For the window that starts at `position`.
INLINE Reals values_needed(const Needs* needs, int position) {
  const Reals first = (Reals)position;
  const Reals watched = MIN(first + needs->window, needs->end) - MAX(first, needs->begin);
  return MAX(watched, (Reals)needs->least);
}

#endif
