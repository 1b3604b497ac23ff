// The means of a tile's windows, from their cuts, for a GPU. Clamp every sample to the cuts: the
// clamped sum, less each cut times the number trimmed at it, is the sum of the kept values. From
// one window to the next that changes only by a few terms, which a work-group adds up with a prefix
// scan.
#ifndef FILTER_GENERAL_MEANS_H
#define FILTER_GENERAL_MEANS_H

#include "filter/general/fixed_point.h"
#include "filter/general/tape.h"
#define SCAN_TYPE Sum
#include "common/scan.h"

#define group_scan_sum JOIN(group_scan_, Sum)

// The windows of one work-item in a round.
#define ITEM_WINDOWS (8 / SUM_WORDS)
#define ROUND_WINDOWS (GROUP_SIZE * ITEM_WINDOWS)
// A gap after each work-item's sums spreads them over the banks.
#define SUM_SLOT(index) ((index) + (index) / ITEM_WINDOWS)

typedef struct {
  Sum sums[ROUND_WINDOWS + GROUP_SIZE];
  Sum scan[SCAN_SLOTS(GROUP_SIZE)];
  uint largest;
} MeanScratch;

// In these two, `low` and `high` are within the scale.
INLINE Sum clamped_term(Real sample, Real low, Real high, Scale scale) {
  return to_fixed(sample == sample ? clamped(sample, low, high) : 0, scale);
}

INLINE Sum trimmed_terms(Real low, int at_low, Real high, int at_high, Scale scale) {
  return to_fixed(low, scale) * (ulong)at_low + to_fixed(high, scale) * (ulong)at_high;
}

// The outer cuts of two neighbours can stand in for the cuts of either. Next to an empty window,
// nothing is trimmed.
INLINE Sum change_of_sum(Statistic statistic, Cuts last, Cuts next, Real leaving, Real entering,
                         Scale scale) {
  Real low = within_scale(AT_MOST(last.low, next.low), scale);
  Real high = within_scale(AT_LEAST(last.high, next.high), scale);
  Sum change = 0;
  if (last.count != next.count) {
    if (last.count == 0 || next.count == 0) {
      low = -scale.most;
      high = scale.most;
    }
    change = trimmed_terms(low, last.low_rank - next.low_rank, high,
                           trimmed_above(statistic, last) - trimmed_above(statistic, next), scale);
  }
  return change + clamped_term(entering, low, high, scale) -
         clamped_term(leaving, low, high, scale);
}

INLINE Sum first_sum(Statistic statistic, global const Real* samples, uint window, Cuts cuts,
                     Scale scale, SHARED MeanScratch* scratch) {
  const Real low = cuts.count > 0 ? within_scale(cuts.low, scale) : 0;
  const Real high = cuts.count > 0 ? within_scale(cuts.high, scale) : 0;
  Sum own = 0;
#pragma unroll 4
  for (uint i = group_item(); i < window; i += GROUP_SIZE) {
    own += clamped_term(samples[i], low, high, scale);
  }
  Sum total;
  group_scan_sum(own, GROUP_SIZE, scratch->scan, &total);
  return total - trimmed_terms(low, cuts.low_rank, high, trimmed_above(statistic, cuts), scale);
}

// Turns a round's changes into sums, and gives the last.
INLINE Sum add_up_round(Sum last_sum, SHARED MeanScratch* scratch) {
  SHARED Sum* const own = scratch->sums + SUM_SLOT(group_item() * ITEM_WINDOWS);
  Sum own_total = 0;
  Sum total;
  synchronize();
  for (int i = 0; i < ITEM_WINDOWS; ++i) own_total += own[i];
  Sum sum = last_sum + group_scan_sum(own_total, GROUP_SIZE, scratch->scan, &total);
  for (int i = 0; i < ITEM_WINDOWS; ++i) own[i] = sum += own[i];
  synchronize();
  return last_sum + total;
}

// The highest exponent among the work-items' magnitudes, which are negative for none; then 0.
INLINE uint group_exponent(Real magnitude, SHARED MeanScratch* scratch) {
  return group_max(magnitude < 0 ? 0 : exponent_of(magnitude), &scratch->largest);
}

// Stores the means that one scale serves, and in the first pass those that need no sum too. Gives
// the highest exponent that is left.
INLINE uint store_scale(const Job* job, Tile tile, global const Real* samples,
                        global const Cuts* cuts, uint highest_exponent, bool is_first,
                        SHARED MeanScratch* scratch) {
  const Statistic statistic = job->statistic;
  const uint window = job->sliding.window;
  const Scale scale = scale_for(highest_exponent, window);
  // Copied whole, they crash rusticl's compiler.
  const Cuts first = {cuts->low, cuts->high, cuts->count, cuts->low_rank};
  Sum last_sum = first_sum(statistic, samples, window, first, scale, scratch);
  Segment segment = {0};
  Real largest_left = -1;
  uint start = 0;
  do {
    for (uint i = group_item(); i < ROUND_WINDOWS; i += GROUP_SIZE) {
      const size_t last = start + i - 1;
      scratch->sums[SUM_SLOT(i)] = last < tile.windows - 1
                                       ? change_of_sum(statistic, cuts[last], cuts[last + 1],
                                                       samples[last], samples[last + window], scale)
                                       : (Sum)0;
    }
    last_sum = add_up_round(last_sum, scratch);
    const uint windows = min(tile.windows - start, (uint)ROUND_WINDOWS);
    for (uint i = group_item(); i < windows; i += GROUP_SIZE) {
      if (!follow(job, &segment, tile.first, start + i)) continue;
      const Cuts own = cuts[start + i];
      const Real magnitude = larger_magnitude(own);
      Real result;
      if (own.low < own.high && magnitude >= scale.least && magnitude <= scale.most) {
        const uint kept = kept_count(statistic, own.count, own.low_rank);
        result = clamped(mean_of(scratch->sums[SUM_SLOT(i)], kept, scale), own.low, own.high);
      } else if (is_first && is_decided(own)) {
        result = window_result(0, own);
      } else {
        if (!is_decided(own) && magnitude < scale.least) {
          largest_left = AT_LEAST(largest_left, magnitude);
        }
        continue;
      }
      store_result(job, &segment, start + i, own.count, result);
    }
    start += ROUND_WINDOWS;
  } while (start < tile.windows);
  return group_exponent(largest_left, scratch);
}

// `samples` holds those of all the tile's windows. It holds barriers.
STEP void store_means(const Job* restrict job, Tile tile, global const Real* samples,
                      global const Cuts* cuts, SHARED MeanScratch* scratch) {
  Real largest = -1;
#pragma unroll 4
  for (uint i = group_item(); i < tile.windows; i += GROUP_SIZE) {
    if (!is_decided(cuts[i])) largest = AT_LEAST(largest, larger_magnitude(cuts[i]));
  }
  uint exponent = group_exponent(largest, scratch);
  bool is_first = true;
  do {
    exponent = store_scale(job, tile, samples, cuts, exponent, is_first, scratch);
    is_first = false;
  } while (exponent != 0);
}

#endif
