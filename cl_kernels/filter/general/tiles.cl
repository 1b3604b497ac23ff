// Quantiles and single ranks on a GPU, by a network that takes the window and the rank as
// arguments. A work-group copies a tile of the tape to local memory, and its work-items find their
// candidates together. Each then finishes ITEM_WINDOWS windows in its registers. That number is
// odd, so that they read different banks. Without fillers, PLANES quantiles share their sorting.
#include "filter/general/candidates.h"
#include "filter/general/tape.h"
#include "filter/marks.h"

#define PLACE_BITS 2

INLINE uint sample_slot(uint position) { return position; }
INLINE uint first_mark(uint word) { return word; }

// Leaves the weight of each of a work-item's windows in `weights`, and returns their places.
INLINE ulong pick_all(local const Marks* marks, const Job* job, Filling filling,
                      local Real* weights) {
  const uint first = group_item() * ITEM_WINDOWS, window = job->sliding.window;
  const Marks begin = marks_from(marks, first), end = marks_from(marks, first + window);
  ulong places = 0;
#pragma unroll 1
  for (int i = ITEM_WINDOWS - 1; i >= 0; --i) {
    const Pick pick = pick_for(begin, end, i, window, job->statistic, filling);
    places = (places << PLACE_BITS) | (pick.place % (1U << PLACE_BITS));
    weights[i] = pick.weight;
  }
  return places;
}

INLINE void finish_windows(const Real* list, local const Real* samples, local const Marks* marks,
                           bool has_nan, const Job* job, Filling filling, local Real* results) {
  const uint window = job->sliding.window;
  const Ranks complete = ranks_of(job->statistic, window);
  ulong places = (complete.low - filling.first_rank) * (ULONG_MAX / 3);
  if (FILLS_GAPS && has_nan) places = pick_all(marks, job, filling, results);

  Real left[ITEM_WINDOWS - 1], right[ITEM_WINDOWS - 1], found[ITEM_WINDOWS * FILLED_RANKS];
  UNROLLED
  for (int i = 0; i < ITEM_WINDOWS - 1; ++i) {
    left[i] = samples[i];
    right[i] = samples[window + i];
  }
  finish(list + ITEM_WORDS - (ITEM_WINDOWS + FILLED_RANKS - 1), left, right, found);
  UNROLLED
  for (int i = 0; i < ITEM_WINDOWS; ++i) {
    const uint place = FILLS_GAPS ? (uint)(places >> (i * PLACE_BITS)) % (1U << PLACE_BITS) : 0;
    const Real weight = FILLS_GAPS && has_nan ? results[i] : weight_between(complete);
    results[i] = picked(found + i * FILLED_RANKS, place, FILLED_RANKS > 1 ? weight : 0, false);
  }
}

INLINE void store_windows(const Job* job, Tile tile, local const Real* results,
                          local const Marks* marks, bool has_nan) {
  const uint window = job->sliding.window;
  Segment segment = find_segment(job, tile.first, 0);
  if (!has_nan && !job->sliding.residual && segment.outputs_end >= tile.windows &&
      window >= job->statistic.least_count) {
    const long step = job->output_rows.step;
    global Real* output = segment.output + (segment.first_output + group_item()) * step;
#pragma unroll 4
    for (uint i = group_item(); i < tile.windows; i += GROUP_SIZE, output += GROUP_SIZE * step)
      *output = results[i];
    return;
  }
  for (uint i = group_item(); i < tile.windows; i += GROUP_SIZE) {
    if (!follow(job, &segment, tile.first, i)) continue;
    const uint missing =
        has_nan ? marks_from(marks, i + window).earlier - marks_from(marks, i).earlier : 0;
    store_result(job, &segment, i, window - missing, results[i]);
  }
}

// `samples` holds `words` times WORD_MARKS, and `marks` one more than `words`.
kernel WORK_GROUP(GROUP_SIZE) void filter_tile(JOB_PARAMETERS, TapeTiling tiling, Planes given,
                                               int top_level, uint words, local Real* samples,
                                               local Marks* marks) {
  local Real exchange[TILE_SLOTS];
  local uint largest;
  Job job = JOB_OF_PARAMETERS;
  const Tile tile = tile_at(tiling, get_group_id(0));
  if (tile.windows == 0) return;
  const uint item = group_item();
  Planes planes = given;

  const bool has_nan =
      group_max(load_tile(&job, tile.first, samples, words * WORD_MARKS), &largest);
  fill_gaps(samples, marks, has_nan ? words : 0, item, GROUP_SIZE, planes.plane[0].filling);
  Real lists[PLANES * ITEM_WORDS];
  find_candidates(lists, &planes, samples, sliding.window, top_level, exchange);
  // The planes move up in turn, since copies of the leaf would overflow the instruction cache.
#pragma unroll 1
  for (int done = 1;; ++done) {
    job.statistic.proportion = planes.plane[0].proportion;
    finish_windows(lists, samples + item * ITEM_WINDOWS, marks, has_nan, &job,
                   planes.plane[0].filling, exchange + item * ITEM_WINDOWS);
    synchronize();
    store_windows(&job, tile, exchange, marks, has_nan);
    synchronize();
    if (done == PLANES) break;
    job.output += planes.stride;
#pragma unroll
    for (int plane = 1; plane < PLANES; ++plane) planes.plane[plane - 1] = planes.plane[plane];
    UNROLLED
    for (int i = ITEM_WORDS; i < PLANES * ITEM_WORDS; ++i) lists[i - ITEM_WORDS] = lists[i];
  }
  CLOSING_BARRIER;
}
