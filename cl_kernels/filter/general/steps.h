// Means by ranges on a GPU, in a time that doesn't grow with their length. A *path* leads through
// all of a row's ranges, in steps that each move one end of a window by one sample. It meets a
// range at the step whose number is the sum of the range's bounds, so the tape has two steps for
// each position. The cuts of all steps are found, and then they are a run of means.h.
#ifndef FILTER_GENERAL_STEPS_H
#define FILTER_GENERAL_STEPS_H

#include "filter/general/means.h"
#include "filter/general/queries.h"
#include "filter/general/wavelet.h"

// The windows of a path on a part of the tape, cut down to that part.
typedef struct {
  const Job* job;
  const Queries* queries;
  global const long* ranges;
  long first;
  long samples;
  Numbers numbers;  // Of the queries that the part answers.
} Path;

typedef struct {
  Interval window;
  long moved;   // The position of the sample that the last step let in or out; or -1.
  long number;  // Of the first query at this step, or later.
} Place;

// Between two ranges a window first shrinks, as far as it can, and then grows.
INLINE long begin_at(long step, long last_end, long next_begin) {
  return min(min(next_begin, step - last_end), step / 2);
}

// The steps count from twice the part's first position.
INLINE Place place_at(const Path* path, long step) {
  const long pitch = path->job->tape.segment_length, outputs = path->job->output_rows.length;
  const long on_tape = 2 * path->first + step;
  const long row = (ulong)on_tape / (ulong)(2 * pitch);
  const long own = on_tape - row * 2 * pitch;
  const long stride = path->queries->range_stride, origin = path->queries->origin;
  global const long* const begins = path->ranges;
  global const long* const ends = begins + path->queries->range_step;
  const long next = ranges_before(begins, ends, stride, outputs, own + 2 * origin);
  const long last_end = next > 0 ? ends[(next - 1) * stride] - origin : 0;
  const long next_begin = next < outputs ? begins[next * stride] - origin : pitch;
  const long begin = begin_at(own, last_end, next_begin), end = own - begin;
  const long moved = own == 0 || begin > begin_at(own - 1, last_end, next_begin) ? begin : end;

  const long start = row * pitch - path->first;
  const Place place = {
      {clamp(start + begin, 0L, path->samples), clamp(start + end, 0L, path->samples)},
      start + moved > 0 && start + moved <= path->samples ? start + moved - 1 : -1,
      clamp(row * outputs + next, path->numbers.first, path->numbers.end)};
  return place;
}

INLINE Real sample_in(const Path* path, long position) {
  Segment segment = {0};
  return position < 0 ? NAN : next_sample(path->job, &segment, path->first, position);
}

INLINE void record_step(const Path* path, Wavelet wavelet, long step, global Cuts* cuts,
                        global Step* record) {
  const Place place = place_at(path, step);
  const Interval present = values_among(wavelet, place.window.begin, place.window.end);
  const Ranks ranks = ranks_by_proportion(path->job->statistic, length_of(present));
  const Cuts found = {value_of_code(wavelet, descend(wavelet, present, ranks.low)),
                      value_of_code(wavelet, descend(wavelet, present, ranks.high)), ranks.count,
                      ranks.low};
  *cuts = found;
  record->number = place.number;
  record->moved = sample_in(path, place.moved);
}

// Its arrays have one more step than it has windows.
struct Run {
  const Path* path;
  Interval first_window;
  global const Cuts* cuts;
  global const Step* steps;
  Query query;
};

INLINE Real sample_of_first(const Run* run, uint index) {
  const Interval window = run->first_window;
  return sample_in(run->path, index < length_of(window) ? (long)window.begin + index : -1);
}

INLINE Real leaving_after(const Run* run, uint window) {
  return run->cuts[window + 1].count < run->cuts[window].count ? run->steps[window + 1].moved : NAN;
}

INLINE Real entering_after(const Run* run, uint window) {
  return run->cuts[window + 1].count > run->cuts[window].count ? run->steps[window + 1].moved : NAN;
}

INLINE void rewind_run(Run* run) { run->query.row_end = 0; }

INLINE bool has_output(Run* run, uint window) {
  return run->steps[window].number < run->steps[window + 1].number;
}

INLINE void store_mean(Run* run, uint window, uint count, Real mean) {
  const Path* const path = run->path;
  for (long number = run->steps[window].number; number < run->steps[window + 1].number; ++number) {
    follow_query(path->job, path->queries, path->ranges, path->first, number, &run->query);
    const bool has_one = has_answer(path->job, path->queries, &run->query, count);
    store_answer(path->job, path->queries, &run->query, 0, has_one ? mean : NAN);
  }
}

// Of `windows` steps from `first_step` on, whose records these are. It holds barriers.
INLINE void store_means_of_steps(const Path* path, long first_step, uint windows,
                                 global const Cuts* cuts, global const Step* steps,
                                 local MeanScratch* scratch) {
  Run run = {path, place_at(path, first_step).window, cuts, steps};
  store_means(path->job, &run, windows, cuts, scratch);
}

#endif
