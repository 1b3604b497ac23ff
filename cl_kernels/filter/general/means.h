// The means of a tile's windows, from their cuts. Clamp every sample to the cuts: the clamped sum,
// less each cut times the number trimmed at it, is the sum of the kept values. From one window to
// the next that changes only by a few terms, which a work-group adds up with a prefix scan.
//
// Define ITEM_WINDOWS, the windows of one work-item in a round, before including the file.
#ifndef FILTER_GENERAL_MEANS_H
#define FILTER_GENERAL_MEANS_H

#include "filter/general/fixed_point.h"
#define SCAN_TYPE Sum
#include "filter/general/stream.h"

#define ROUND_WINDOWS (GROUP_ITEMS * ITEM_WINDOWS)
// A gap after each work-item's sums spreads them over the banks.
#define SUM_SLOT(index) (GROUP_ITEMS > 1 ? (index) + (index) / ITEM_WINDOWS : (index))

typedef struct {
  Sum sums[ROUND_WINDOWS + GROUP_ITEMS];
  ScanScratch scan;
  uint largest;
} MeanScratch;

INLINE uint trimmed_above(Statistic statistic, Cuts cuts) {
  return cuts.count - cuts.low_rank - kept_count(statistic, cuts.count, cuts.low_rank);
}

INLINE Sum clamped_term(Key key, Key low, Key high, Scale scale) {
  return key == MISSING ? (Sum)0 : to_fixed(min(max(key, low), high), scale);
}

// The terms for the values that are trimmed; the numbers may be negative.
INLINE Sum trimmed_terms(Key low, int at_low, Key high, int at_high, Scale scale) {
  return to_fixed(low, scale) * (ulong)at_low + to_fixed(high, scale) * (ulong)at_high;
}

// The outer cuts of two neighbours can stand in for the cuts of either.
INLINE Sum change_of_sum(Statistic statistic, Cuts last, Cuts next, Key leaving, Key entering,
                         Scale scale) {
  const Key low = min(last.low, next.low);
  const Key high = max(last.high, next.high);
  Sum change = clamped_term(entering, low, high, scale) - clamped_term(leaving, low, high, scale);
  if (last.count != next.count) {
    // The cuts of an empty window mean nothing, but next to one the only value is not trimmed.
    if (last.count == 0 || next.count == 0) {
      return clamped_term(entering, 0, MISSING, scale) - clamped_term(leaving, 0, MISSING, scale);
    }
    change -= trimmed_terms(low, next.low_rank - last.low_rank, high,
                            trimmed_above(statistic, next) - trimmed_above(statistic, last), scale);
  }
  return change;
}

INLINE Sum first_sum(Statistic statistic, global const Key* keys, uint window, Cuts cuts,
                     Scale scale, SHARED MeanScratch* scratch) {
  Sum own = 0;
  for (uint i = group_item(); i < window; i += GROUP_ITEMS) {
    own += clamped_term(keys[i], cuts.low, cuts.high, scale);
  }
  Sum total;
  group_scan(own, &scratch->scan, &total);
  return total -
         trimmed_terms(cuts.low, cuts.low_rank, cuts.high, trimmed_above(statistic, cuts), scale);
}

// Turns a round's changes into sums, and gives the last.
INLINE Sum add_up_round(Sum last_sum, SHARED MeanScratch* scratch) {
  SHARED Sum* const own = scratch->sums + SUM_SLOT(group_item() * ITEM_WINDOWS);
  Sum own_total = 0;
  Sum total;
  synchronize();
  for (int i = 0; i < ITEM_WINDOWS; ++i) own_total += own[i];
  Sum sum = last_sum + group_scan(own_total, &scratch->scan, &total);
  for (int i = 0; i < ITEM_WINDOWS; ++i) own[i] = sum += own[i];
  synchronize();
  return last_sum + total;
}

// The exponent that the window's scale must serve, or 0 if it needs no sum.
INLINE uint exponent_needed(Cuts cuts) {
  return is_decided(cuts) ? 0 : max(max(exponent_of(cuts.low), exponent_of(cuts.high)), 1U);
}

// Stores the means that one scale serves, and in the first pass those that need no sum too. Gives
// the highest exponent that is left.
INLINE uint store_scale(const Job* job, Tile tile, global const Key* keys, global const Cuts* cuts,
                        uint highest_exponent, bool is_first, SHARED MeanScratch* scratch) {
  const Statistic statistic = job->statistic;
  const uint window = job->sliding.window;
  const Scale scale = scale_for(highest_exponent, window);
  Sum last_sum = first_sum(statistic, keys, window, cuts[0], scale, scratch);
  Stretch stretch = {0};
  uint highest_left = 0;
  for (uint start = 0; start < tile.windows; start += ROUND_WINDOWS) {
    for (uint i = group_item(); i < ROUND_WINDOWS; i += GROUP_ITEMS) {
      const size_t index = start + i;
      scratch->sums[SUM_SLOT(i)] =
          index == 0 || index >= tile.windows
              ? (Sum)0
              : change_of_sum(statistic, cuts[index - 1], cuts[index], keys[index - 1],
                              keys[index - 1 + window], scale);
    }
    last_sum = add_up_round(last_sum, scratch);
    const uint windows = min(tile.windows - start, (uint)ROUND_WINDOWS);
    for (uint i = group_item(); i < windows; i += GROUP_ITEMS) {
      if (!follow(job, &stretch, tile.first, start + i)) continue;
      const Cuts own = cuts[start + i];
      const uint exponent = exponent_needed(own);
      if (exponent != 0 && exponent < scale.lowest_exponent) {
        highest_left = max(highest_left, exponent);
      } else if (exponent == 0 ? is_first : exponent <= highest_exponent) {
        const uint kept = kept_count(statistic, own.count, own.low_rank);
        const REAL mean = between_cuts(mean_of(scratch->sums[SUM_SLOT(i)], kept, scale), own);
        store_result(job, &stretch, start + i, own.count,
                     exponent == 0 ? decided_result(own) : mean);
      }
    }
  }
  return group_max(highest_left, &scratch->largest);
}

// `keys` holds the samples of all the tile's windows. It holds barriers.
STEP void store_means(const Job* job, Tile tile, global const Key* keys, global const Cuts* cuts,
                      SHARED MeanScratch* scratch) {
  uint exponent = 0;
  for (uint i = group_item(); i < tile.windows; i += GROUP_ITEMS) {
    exponent = max(exponent, exponent_needed(cuts[i]));
  }
  exponent = group_max(exponent, &scratch->largest);
  bool is_first = true;
  do {
    exponent = store_scale(job, tile, keys, cuts, exponent, is_first, scratch);
    is_first = false;
  } while (exponent != 0);
}

#endif
