// The means of a *run* of windows, from their cuts, for a GPU. Each window differs from the one
// before by at most a sample at either end, and a work-group adds up the changes with a prefix
// scan.
#ifndef FILTER_GENERAL_MEANS_H
#define FILTER_GENERAL_MEANS_H

#include "filter/general/group_sums.h"
#include "filter/general/tape.h"

// In sliding_run.h or steps.h.
typedef struct Run Run;

// These three give NaN for no sample. The first is asked for a whole window's length.
INLINE Real sample_of_first(const Run* run, uint index);
INLINE Real leaving_after(const Run* run, uint window);
INLINE Real entering_after(const Run* run, uint window);
// After a rewind, a work-item goes through its windows in rising order.
INLINE void rewind_run(Run* run);
INLINE bool has_output(Run* run, uint window);
INLINE void store_mean(Run* run, uint window, uint count, Real mean);

// The windows of one work-item in a round.
#define ITEM_WINDOWS (8 / SUM_WORDS)
#define ROUND_WINDOWS (GROUP_SIZE * ITEM_WINDOWS)
// A gap after each work-item's sums spreads them over the banks.
#define SUM_SLOT(index) ((index) + (index) / ITEM_WINDOWS)

typedef struct {
  Sum sums[ROUND_WINDOWS + GROUP_SIZE];
  GroupSums group;
} MeanScratch;

INLINE Bounds bounds_of(Cuts cuts) {
  const Bounds bounds = {cuts.low, cuts.high};
  return bounds;
}

// Next to an empty window, whose cuts may be NaN, nothing is trimmed.
INLINE Sum change_of_sum(Statistic statistic, Cuts last, Cuts next, Real leaving, Real entering,
                         Scale scale) {
  Bounds bounds = bounds_within(outer_bounds(bounds_of(last), bounds_of(next)), scale);
  Sum change = 0;
  if (last.count != next.count) {
    if (last.count == 0 || next.count == 0) {
      bounds.low = -scale.most;
      bounds.high = scale.most;
    }
    const int fewer_above = trimmed_above(statistic, last) - trimmed_above(statistic, next);
    change = untrimmed_terms(bounds, (int)(last.low_rank - next.low_rank), fewer_above, scale);
  }
  return change + clamped_term(entering, bounds, scale) - clamped_term(leaving, bounds, scale);
}

INLINE Sum first_sum(const Job* job, const Run* run, Cuts cuts, Scale scale,
                     SHARED MeanScratch* scratch) {
  const Bounds known = {cuts.count > 0 ? cuts.low : 0, cuts.count > 0 ? cuts.high : 0};
  const Bounds bounds = bounds_within(known, scale);
  Sum own = 0;
#pragma unroll 4
  for (uint i = group_item(); i < job->sliding.window; i += GROUP_SIZE)
    own += clamped_term(sample_of_first(run, i), bounds, scale);
  Sum total;
  sum_of_earlier(own, &scratch->group, &total);
  return total - trimmed_terms(bounds, cuts.low_rank, trimmed_above(job->statistic, cuts), scale);
}

// Turns a round's changes into sums, and gives the last.
INLINE Sum add_up_round(Sum last_sum, SHARED MeanScratch* scratch) {
  SHARED Sum* const own = scratch->sums + SUM_SLOT(group_item() * ITEM_WINDOWS);
  Sum own_total = 0;
  Sum total;
  synchronize();
  for (int i = 0; i < ITEM_WINDOWS; ++i) own_total += own[i];
  Sum sum = last_sum + sum_of_earlier(own_total, &scratch->group, &total);
  for (int i = 0; i < ITEM_WINDOWS; ++i) own[i] = sum += own[i];
  synchronize();
  return last_sum + total;
}

// Stores the means that one scale serves, and in the first pass those that need no sum too. Gives
// the highest exponent that is left.
INLINE uint store_scale(const Job* job, Run* run, uint windows, global const Cuts* cuts,
                        uint highest_exponent, bool is_first, SHARED MeanScratch* scratch) {
  const Statistic statistic = job->statistic;
  const Scale scale = scale_for(highest_exponent, job->sliding.window);
  // Copied whole, they crash rusticl's compiler.
  const Cuts first = {cuts->low, cuts->high, cuts->count, cuts->low_rank};
  Sum last_sum = first_sum(job, run, first, scale, scratch);
  rewind_run(run);
  Real largest_left = -1;
  uint start = 0;
  do {
    for (uint i = group_item(); i < ROUND_WINDOWS; i += GROUP_SIZE) {
      const uint last = start + i - 1;
      scratch->sums[SUM_SLOT(i)] =
          last < windows - 1
              ? change_of_sum(statistic, cuts[last], cuts[last + 1], leaving_after(run, last),
                              entering_after(run, last), scale)
              : (Sum)0;
    }
    last_sum = add_up_round(last_sum, scratch);
    for (uint i = group_item(); i < min(windows - start, (uint)ROUND_WINDOWS); i += GROUP_SIZE) {
      if (!has_output(run, start + i)) continue;
      const Cuts own = cuts[start + i];
      const Real magnitude = magnitude_to_sum(bounds_of(own));
      Real result;
      if (magnitude >= scale.least && magnitude <= scale.most) {
        const uint kept = kept_count(statistic, own.count, own.low_rank);
        result = within_bounds(mean_of(scratch->sums[SUM_SLOT(i)], kept, scale), bounds_of(own));
      } else if (is_first && magnitude < 0) {
        result = decided_mean(bounds_of(own));
      } else {
        if (magnitude < scale.least) largest_left = AT_LEAST(largest_left, magnitude);
        continue;
      }
      store_mean(run, start + i, own.count, result);
    }
    start += ROUND_WINDOWS;
  } while (start < windows);
  return group_exponent(largest_left, &scratch->group);
}

// It holds barriers.
STEP void store_means(const Job* restrict job, Run* run, uint windows, global const Cuts* cuts,
                      SHARED MeanScratch* scratch) {
  Real largest = -1;
#pragma unroll 4
  for (uint i = group_item(); i < windows; i += GROUP_SIZE)
    largest = AT_LEAST(largest, magnitude_to_sum(bounds_of(cuts[i])));
  uint exponent = group_exponent(largest, &scratch->group);
  bool is_first = true;
  do {
    exponent = store_scale(job, run, windows, cuts, exponent, is_first, scratch);
    is_first = false;
  } while (exponent != 0);
}

#endif
