// Quantiles and means of ranks on a GPU, by a network that takes the window and the ranks as
// arguments. A work-group copies a tile of the tape to local memory, and its work-items find their
// candidates together. Each then finishes ITEM_WINDOWS windows in its registers. That number is
// odd, so that they read different banks. PLANES quantiles share their sorting, and with IS_SUMMED
// they are the two cuts of a mean.
#include "filter/general/candidates.h"
#include "filter/general/item_means.h"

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

// FILLED_RANKS of each of a work-item's windows.
INLINE void finish_ranks(const Real* list, local const Real* samples, uint window, Real* found) {
  Real left[ITEM_WINDOWS - 1], right[ITEM_WINDOWS - 1];
  UNROLLED
  for (int i = 0; i < ITEM_WINDOWS - 1; ++i) {
    left[i] = samples[i];
    right[i] = samples[window + i];
  }
  finish(list + ITEM_WORDS - (ITEM_WINDOWS + FILLED_RANKS - 1), left, right, found);
}

INLINE uint place_of(ulong places, int i) {
  return FILLS_GAPS ? (uint)(places >> (i * PLACE_BITS)) % (1U << PLACE_BITS) : 0;
}

INLINE void finish_windows(const Real* list, local const Real* samples, local const Marks* marks,
                           bool has_nan, const Job* job, Filling filling, local Real* results) {
  const uint window = job->sliding.window;
  const Ranks complete = ranks_of(job->statistic, window);
  ulong places = (complete.low - filling.first_rank) * (ULONG_MAX / 3);
  if (FILLS_GAPS && has_nan) places = pick_all(marks, job, filling, results);

  Real found[ITEM_WINDOWS * FILLED_RANKS];
  finish_ranks(list, samples, window, found);
  UNROLLED
  for (int i = 0; i < ITEM_WINDOWS; ++i) {
    const Real weight = FILLS_GAPS && has_nan ? results[i] : weight_between(complete);
    results[i] =
        picked(found + i * FILLED_RANKS, place_of(places, i), FILLED_RANKS > 1 ? weight : 0, false);
  }
}

// What a work-group knows of its tile.
typedef struct {
  Tile tile;
  Segment segment;  // The first.
  local Real* samples;
  local Marks* marks;
  uint marked_words;  // 0 unless a sample is missing.
  local Real* exchange;
} Shared;

// Of a work-item's windows, those that have too few values.
INLINE void blank_sparse(const Job* job, local const Marks* marks, local Real* results) {
  const int first = group_item() * ITEM_WINDOWS, window = job->sliding.window;
  const int most_missing = window - (int)job->statistic.least_count;
  const Marks begin = marks_from(marks, first), end = marks_from(marks, first + window);
  if ((int)(missing_before(end, ITEM_WINDOWS) - begin.earlier) <= most_missing) return;
#pragma unroll 1
  for (int i = 0; i < ITEM_WINDOWS; ++i) {
    if ((int)(missing_before(end, i) - missing_before(begin, i)) > most_missing) results[i] = NAN;
  }
}

// From the exchange, where each work-item has put its own. It holds a barrier.
INLINE void store_windows(const Job* job, Shared shared) {
  local const Real* const results = shared.exchange;
  local const Marks* const marks = shared.marks;
  const uint window = job->sliding.window;
  const Tile tile = shared.tile;
  const bool is_blanked = FILLS_GAPS && shared.marked_words > 0 && job->statistic.omits_nan;
  if (is_blanked) blank_sparse(job, marks, shared.exchange + group_item() * ITEM_WINDOWS);
  synchronize();
  const bool has_nan = shared.marked_words > 0 && !is_blanked;
  Segment segment = shared.segment;
  const bool is_plain = !has_nan && !job->sliding.residual && window >= job->statistic.least_count;
  for (uint i = group_item(); i < tile.windows;) {
    if (!follow(job, &segment, tile.first, i)) {
      i += GROUP_SIZE;
    } else if (is_plain) {
      const long step = job->output_rows.step;
      const uint end = min((uint)segment.outputs_end, tile.windows);
      global Real* output = segment.output + (segment.first_output + i) * step;
#pragma unroll 4
      for (; i < end; i += GROUP_SIZE, output += GROUP_SIZE * step) *output = results[i];
    } else {
      const uint missing =
          has_nan ? marks_from(marks, i + window).earlier - marks_from(marks, i).earlier : 0;
      store_result(job, &segment, i, window - missing, results[i]);
      i += GROUP_SIZE;
    }
  }
}

INLINE void store_quantiles(Job* job, Planes* planes, Real* lists, Shared shared) {
  const uint first = group_item() * ITEM_WINDOWS;
  const bool has_nan = shared.marked_words > 0;
#pragma unroll 1
  for (int done = 1;; ++done) {
    job->statistic.proportion = planes->plane[0].proportion;
    finish_windows(lists, shared.samples + first, shared.marks, has_nan, job,
                   planes->plane[0].filling, shared.exchange + first);
    store_windows(job, shared);
    synchronize();
    if (done == PLANES) break;
    job->output += planes->stride;
    shared.segment.output += planes->stride;
#pragma unroll
    for (int plane = 1; plane < PLANES; ++plane) planes->plane[plane - 1] = planes->plane[plane];
    move_up(lists, lists + (PLANES - 1) * ITEM_WORDS);
  }
}

#if IS_SUMMED
// The cuts take the place of the lists.
INLINE void store_means(const Job* job, const Planes* planes, Real* lists, Shared shared,
                        local ItemScratch* scratch) {
  const uint first = group_item() * ITEM_WINDOWS, window = job->sliding.window;
  const bool has_nan = shared.marked_words > 0;
  const Changes changes = changes_of(job, planes, shared.marks, has_nan);
  local Real* const own = shared.exchange + first;
#pragma unroll 1
  for (int side = 0;; ++side) {
    if (FILLS_GAPS) {
      place_fillers(shared.samples, shared.marks, side * shared.marked_words, group_item(),
                    GROUP_SIZE, planes->plane[1].filling);
    }
    Real found[ITEM_WINDOWS * FILLED_RANKS];
    finish_ranks(lists, shared.samples + first, window, found);
    const ulong places = side == 0 ? changes.places[0] : changes.places[1];
    UNROLLED
    for (int i = 0; i < ITEM_WINDOWS; ++i)
      own[i] = picked(found + i * FILLED_RANKS, place_of(places, i), 0, true);
    synchronize();
    Real with_next[ITEM_WORDS];
    UNROLLED
    for (int i = 0; i < ITEM_WORDS; ++i) with_next[i] = i < ITEM_WINDOWS ? own[i] : 0;
    if (group_item() < GROUP_SIZE - 1) with_next[ITEM_WINDOWS] = own[ITEM_WINDOWS];
    move_up(lists, with_next);
    synchronize();
    if (side == 1) break;
  }
  // A copy, since an array with a run-time index cannot stay in registers.
  Real cuts[2 * ITEM_WORDS];
  UNROLLED
  for (int i = 0; i < 2 * ITEM_WORDS; ++i) cuts[i] = lists[i];
  const ItemWindows windows = {cuts, cuts + ITEM_WORDS, shared.samples + first, window, &changes};
  find_means(job, windows, shared.samples, shared.marks, has_nan, own, scratch);
  store_windows(job, shared);
}
#endif

// `samples` holds `words` times WORD_MARKS, and `marks` one more than `words`.
kernel WORK_GROUP(GROUP_SIZE) void filter_tile(JOB_PARAMETERS, TapeTiling tiling, Planes given,
                                               int top_level, uint words, local Real* samples,
                                               local Marks* marks) {
  local Real exchange[TILE_SLOTS];
  local uint largest;
#if IS_SUMMED
  local ItemScratch scratch;
#endif
  Job job = JOB_OF_PARAMETERS;
  const Tile tile = tile_at(tiling, get_group_id(0));
  Segment segment = {0};
  if (tile.windows > 0) segment = find_segment(&job, tile.first, 0);
  if (!is_wanted(&job, tile, segment, &largest)) return;
  Planes planes = given;

  const bool has_nan =
      group_max(load_tile(&job, tile.first, segment, samples, words * WORD_MARKS), &largest);
  const Shared shared = {tile, segment, samples, marks, has_nan ? words : 0, exchange};
  fill_gaps(samples, marks, shared.marked_words, group_item(), GROUP_SIZE, planes.plane[0].filling);
  Real lists[PLANES * ITEM_WORDS];
  find_candidates(lists, &planes, samples, marks, has_nan, sliding.window, top_level, exchange);
#if IS_SUMMED
  store_means(&job, &planes, lists, shared, &scratch);
#else
  store_quantiles(&job, &planes, lists, shared);
#endif
  CLOSING_BARRIER;
}
