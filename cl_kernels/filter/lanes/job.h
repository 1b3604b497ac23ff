// What the kernels that work in a CPU's lanes know of their job. Counts and positions are small
// whole numbers, so Reals hold them exactly, and their comparisons can choose among Reals.
#ifndef FILTER_LANES_JOB_H
#define FILTER_LANES_JOB_H

#include "common/minima.h"
#include "filter/lanes/octets.h"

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

// In vectors from a bundle's start. The first plane's results take the place of the samples.
INLINE int plane_start(const Bundling* bundling, int plane) {
  return plane == 0 ? 0 : bundling->length + (plane - 1) * bundling->plane_pitch;
}

// The Needs of each lane of a bundle.
typedef struct {
  Reals begin;
  Reals end;
  Real window;
  Real least;
} LaneNeeds;

INLINE LaneNeeds needs_of(const Job* job, const Octet* octets) {
  LANES_OF(REAL) begin = {(Reals)0}, end = {(Reals)0};
  for (int lane = 0; lane < LANES; ++lane) {
    const Needs own = needs_from(octets[lane / 8].first[lane % 8] - job->sliding.lead,
                                 job->input_rows.length, job->sliding, job->statistic);
    begin.lane[lane] = own.begin;
    end.lane[lane] = own.end;
  }
  const LaneNeeds needs = {begin.all, end.all, job->sliding.window, job->statistic.least_count};
  return needs;
}

// For the window that starts at `position`.
INLINE Reals values_needed_in_lanes(const LaneNeeds* needs, int position) {
  const Reals first = (Reals)position;
  const Reals watched = MIN(first + needs->window, needs->end) - MAX(first, needs->begin);
  return MAX(watched, (Reals)needs->least);
}

#endif
