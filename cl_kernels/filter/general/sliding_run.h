// The windows of a tile of the tape, as a run of means.h.
#ifndef FILTER_GENERAL_SLIDING_RUN_H
#define FILTER_GENERAL_SLIDING_RUN_H

#include "filter/general/means.h"

struct Run {
  const Job* job;
  long first;                  // On the tape.
  global const Real* samples;  // Of all its windows.
  Segment segment;
};

INLINE Real sample_of_first(const Run* run, uint index) { return run->samples[index]; }
INLINE Real leaving_after(const Run* run, uint window) { return run->samples[window]; }

INLINE Real entering_after(const Run* run, uint window) {
  return run->samples[window + run->job->sliding.window];
}

INLINE void rewind_run(Run* run) { run->segment.end = 0; }

INLINE bool has_output(Run* run, uint window) {
  return follow(run->job, &run->segment, run->first, window);
}

INLINE void store_mean(Run* run, uint window, uint count, Real mean) {
  store_result(run->job, &run->segment, window, count, mean);
}

#endif
