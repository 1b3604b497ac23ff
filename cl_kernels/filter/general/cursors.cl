// The whole filter for a CPU. One work-item, alone in its work-group, takes neighbouring tiles. It
// ranks a tile's samples, then slides the window as a set of ranks, with a cursor at each cut.
// Several quantiles share the ranking.
#include "filter/general/exact_sum.h"
#include "filter/general/queries.h"
#include "filter/general/rank_set.h"
#include "filter/general/ranked_tile.h"

// Missing samples stay in the set, above all others. `is_plain` is a constant, and says that there
// are none and that the two cuts are one.
INLINE void slide(Statistic statistic, Arrays arrays, size_t window, size_t windows,
                  uint first_missing, bool is_plain) {
  const RankSet set = empty_set(arrays.set, windows + window - 1);
  uint count = 0;
  for (size_t i = 0; i < window; ++i) {
    insert_rank(set, arrays.ranks[i]);
    count += arrays.ranks[i] < first_missing;
  }
  Ranks ranks = ranks_of(statistic, count);
  ulong low = nth_member(set, ranks.low);
  ulong high = nth_member(set, ranks.high);
  for (size_t i = 0;; ++i) {
    const Cuts cuts = {arrays.sorted[low], arrays.sorted[is_plain ? low : high], count, ranks.low};
    arrays.cuts[i] = cuts;
    if (i + 1 == windows) break;
    const ulong leaving = arrays.ranks[i];
    const ulong entering = arrays.ranks[i + window];
    insert_rank(set, entering);
    erase_rank(set, leaving);
    long low_step = (long)(leaving < low) - (entering < low);
    long high_step = (long)(leaving < high) - (entering < high);
    if (!is_plain && (leaving < first_missing) != (entering < first_missing)) {
      count += entering < first_missing ? 1 : -1;
      const Ranks last = ranks;
      ranks = ranks_of(statistic, count);
      low_step += (long)ranks.low - last.low;
      high_step += (long)ranks.high - last.high;
    }
    low = move_cursor(set, low, low_step);
    if (!is_plain) high = move_cursor(set, high, high_step);
  }
}

STEP void find_cuts(Statistic statistic, Arrays arrays, uint window, uint windows,
                    uint first_missing) {
  const uint samples = windows + window - 1;
  const Ranks full = ranks_of(statistic, window);
  if (first_missing == samples && full.low == full.high) {
    slide(statistic, arrays, window, windows, first_missing, true);
  } else {
    slide(statistic, arrays, window, windows, first_missing, false);
  }
}

STEP void store_quantiles(const Job* restrict job, Tile tile, global const Cuts* restrict cuts) {
  uint count = 0;
  Real weight = 0;
  for (int index = 0; index < tile.windows;) {
    const Segment segment = find_segment(job, tile.first, index);
    for (const int end = min(segment.outputs_end, (int)tile.windows); index < end; ++index) {
      const Cuts own = cuts[index];
      if (own.count != count) weight = weight_of(ranks_of(job->statistic, own.count));
      count = own.count;
      store_result(job, &segment, index, own.count, window_quantile(own, weight));
    }
    index = segment.end;
  }
}

INLINE void add_clamped(ExactSum* sum, Real sample, Real low, Real high, int times) {
  add_term(sum, sample == sample ? clamped(sample, low, high) : 0, times);
}

// With every sample clamped to the cuts, the sum of the kept values changes by a few terms. The
// outer cuts of two neighbours can stand in for the cuts of either. Next to an empty window,
// nothing is trimmed.
INLINE void move_sum(ExactSum* sum, Statistic statistic, Cuts last, Cuts next, Real leaving,
                     Real entering) {
  Real low = AT_MOST(last.low, next.low), high = AT_LEAST(last.high, next.high);
  if (last.count != next.count) {
    if (last.count == 0 || next.count == 0) low = -INFINITY, high = INFINITY;
    add_term(sum, low, (int)(last.low_rank - next.low_rank));
    add_term(sum, high, (int)(trimmed_above(statistic, last) - trimmed_above(statistic, next)));
  }
  add_clamped(sum, entering, low, high, 1);
  add_clamped(sum, leaving, low, high, -1);
}

STEP void store_means(const Job* restrict job, Tile tile, global const Real* restrict samples,
                      global const Cuts* restrict cuts) {
  const Statistic statistic = job->statistic;
  const size_t window = job->sliding.window;
  // Copied whole, they crash rusticl's compiler.
  Cuts own = {cuts->low, cuts->high, cuts->count, cuts->low_rank};
  ExactSum sum;
  clear_sum(&sum);
  for (size_t i = 0; i < window; ++i) add_clamped(&sum, samples[i], own.low, own.high, 1);
  add_term(&sum, own.low, -(long)own.low_rank);
  add_term(&sum, own.high, -(long)trimmed_above(statistic, own));
  Segment segment = {0};
  for (size_t i = 0;; ++i) {
    if (follow(job, &segment, tile.first, i)) {
      const uint kept = kept_count(statistic, own.count, own.low_rank);
      store_result(job, &segment, i, own.count,
                   is_decided(own) ? window_result(0, own) : exact_mean(&sum, 0, own, kept));
    }
    if (i + 1 == tile.windows) break;
    const Cuts next = cuts[i + 1];
    move_sum(&sum, statistic, own, next, samples[i], samples[i + window]);
    own = next;
  }
}

kernel void slide_cursors(JOB_PARAMETERS, QUERY_PARAMETERS, TapeTiling tiling, long tiles,
                          BUFFER(uchar, workspace), CursorOffsets offsets) {
  // On llvmpipe the idle lanes beside the one work-item would spin in the searches of rank_set.h.
  if (get_local_id(0) != 0) return;
  uint marks;
  Job job = JOB_OF_PARAMETERS;
  APPLY_OFFSET(workspace);
  const long item = get_global_id(0);
  const long items = get_global_size(0);
  const Arrays arrays = arrays_at(workspace + item * offsets.end, offsets);
  for (long index = tiles * item / items; index < tiles * (item + 1) / items; ++index) {
    const Tile tile = tile_at(tiling, index);
    if (!is_wanted(&job, tile, (Segment){0}, &marks)) continue;
    const uint first_missing =
        rank_tile(&job, tile.first, tile.windows + sliding.window - 1, arrays);
    for (int plane = 0; plane < queries.planes; ++plane) {
      job.statistic.proportion = proportion_of(queries.proportions, plane);
      job.output = output + plane * queries.plane_stride;
      find_cuts(job.statistic, arrays, sliding.window, tile.windows, first_missing);
      if (is_mean(statistic)) {
        store_means(&job, tile, arrays.samples, arrays.cuts);
      } else {
        store_quantiles(&job, tile, arrays.cuts);
      }
    }
  }
}
