// The means of a tile's windows, where each work-item has the cuts of ITEM_WINDOWS neighbours, and
// those of the next one.
#ifndef FILTER_GENERAL_ITEM_MEANS_H
#define FILTER_GENERAL_ITEM_MEANS_H

#include "filter/general/group_sums.h"
#include "filter/general/tape.h"
#include "filter/marks.h"

#define PLACE_BITS 2

// Unrolled in full, these loops would take more registers than the network, and overflow the
// instruction cache.
#if SHORT_BLOCKS
#define BY_THREES UNROLLED
#else
#define BY_THREES _Pragma("unroll 3")
#endif

// How the gaps change a work-item's windows. In the masks, bit i is for the way from window i to
// the next. Where no result may lack a value, the fillers count as values.
typedef struct {
  uint count;  // Of the first window.
  uint trimmed;
  uint leaves_gap;
  uint enters_gap;
  uint changes_trim;
  ulong places[2];  // Of each window's two cuts, among the kept ranks.
} Changes;

INLINE Changes changes_of(const Job* job, const Planes* planes, local const Marks* marks,
                          bool has_nan) {
  const uint first = group_item() * ITEM_WINDOWS, window = job->sliding.window;
  const Filling lower = planes->plane[0].filling, higher = planes->plane[1].filling;
  Changes changes = {window, lower.first_rank};
  if (!FILLS_GAPS) return changes;
  const Marks none = {0, 0};
  const Marks begin = has_nan ? marks_from(marks, first) : none;
  const Marks end = has_nan ? marks_from(marks, first + window) : none;
  changes.leaves_gap = begin.missing;
  changes.enters_gap = end.missing;
  uint last_trimmed = 0;
  // Only the first window needs a look, and those that have other gaps than the one before.
  for (uint left = ((begin.missing | end.missing) << 1 | 1) & (UINT_MAX >> (31 - ITEM_WINDOWS));
       left != 0; left &= left - 1) {
    const uint i = lowest_bit(left);
    const uint before = missing_before(begin, i), through = missing_before(end, i);
    const uint count = window - (through - before);
    const uint trimmed = lower.is_exact ? low_fillers_among(count, lower)
                                        : (uint)ranks_by_proportion(job->statistic, count).low;
    if (i == 0) {
      changes.count = count;
      changes.trimmed = trimmed;
    } else if (trimmed != last_trimmed) {
      changes.changes_trim |= 1U << (i - 1);
    }
    last_trimmed = trimmed;
    const uint places[2] = {
        low_fillers_between(before, through, lower) + trimmed - lower.first_rank,
        low_fillers_between(before, through, higher) + count - 1 - trimmed - higher.first_rank};
    const ulong onwards = ULONG_MAX << (i * PLACE_BITS);
#pragma unroll
    for (int side = 0; side < 2; ++side)
      changes.places[side] =
          bitselect(changes.places[side], places[side] * (ULONG_MAX / 3), onwards);
  }
  return changes;
}

INLINE bool has_bit(uint mask, int i) { return FILLS_GAPS && (mask & (1U << i)) != 0; }

// 1, 0 or -1.
INLINE Real trims_fewer(const Changes* changes, int i) {
  return !has_bit(changes->changes_trim, i) ? 0 : has_bit(changes->enters_gap, i) ? 1 : -1;
}

typedef struct {
  Real* lows;
  Real* highs;
  local const Real* samples;  // From the first window's on.
  int window;
  const Changes* changes;
} ItemWindows;

INLINE Bounds cuts_at(ItemWindows own, int i) {
  const Bounds cuts = {own.lows[i], own.highs[i]};
  return cuts;
}

// From window i to the next, whose cuts are within the scale. Of an empty window, any cuts will do.
INLINE Sum change_after(ItemWindows own, int i, Scale scale) {
  const Bounds bounds = outer_bounds(cuts_at(own, i), cuts_at(own, i + 1));
  const Real leaving = within_bounds(own.samples[i], bounds);
  const Real entering = within_bounds(own.samples[own.window + i], bounds);
  Sum change = to_fixed(has_bit(own.changes->enters_gap, i) ? 0 : entering, scale) -
               to_fixed(has_bit(own.changes->leaves_gap, i) ? 0 : leaving, scale);
  if (has_bit(own.changes->changes_trim, i)) {
    const Real fewer = trims_fewer(own.changes, i);
    change += untrimmed_terms(bounds, fewer, fewer, scale);
  }
  return change;
}

// The tile's first window, as all work-items see it.
typedef struct {
  Bounds cuts;
  Real trimmed_below;
  Real trimmed_above;
} Opening;

typedef struct {
  GroupSums group;
  Opening opening;
} ItemScratch;

INLINE Sum opening_sum(local const Real* samples, local const Marks* marks, bool has_gaps,
                       uint window, Scale scale, local ItemScratch* scratch) {
  const Bounds cuts = {scratch->opening.cuts.low, scratch->opening.cuts.high};
  const Bounds bounds = bounds_within(cuts, scale);
  Sum own = 0;
#pragma unroll 2
  for (uint i = group_item(); i < window; i += GROUP_SIZE) {
    const bool is_missing = has_gaps && has_bit(marks[i / WORD_MARKS].missing, i % WORD_MARKS);
    own += clamped_term(is_missing ? NAN : samples[i], bounds, scale);
  }
  Sum total;
  sum_of_earlier(own, &scratch->group, &total);
  return total - trimmed_terms(bounds, scratch->opening.trimmed_below,
                               scratch->opening.trimmed_above, scale);
}

// Scales only fall, so nothing is lost of a window that is still to be summed.
INLINE void cut_down_to(Scale scale, ItemWindows own) {
  BY_THREES
  for (int i = 0; i <= ITEM_WINDOWS; ++i) {
    const Bounds bounds = bounds_within(cuts_at(own, i), scale);
    own.lows[i] = bounds.low;
    own.highs[i] = bounds.high;
  }
}

// `open` has a bit for each window that is still to be summed. This sets the means that the scale
// serves, and gives the largest magnitude that is left. It holds barriers.
INLINE Real set_means(ItemWindows own, Sum opening, Real kept, Scale scale, uint* open,
                      local Real* means, local GroupSums* scratch) {
  // The changes are quicker to find again than to keep.
  Sum own_change = 0, total;
  BY_THREES
  for (int i = 0; i < ITEM_WINDOWS; ++i) own_change += change_after(own, i, scale);
  Sum sum = opening + sum_of_earlier(own_change, scratch, &total);
  Real largest_left = -1;
  BY_THREES
  for (int i = 0; i < ITEM_WINDOWS; ++i) {
    const Bounds cuts = cuts_at(own, i);
    const Real magnitude = MAX(-cuts.low, cuts.high);
    const Real mean = mean_of(sum, kept, scale);
    const bool is_open = (*open & (1U << i)) != 0, is_served = magnitude >= scale.least;
    if (is_open && is_served) means[i] = within_bounds(mean, cuts);
    if (is_served) *open &= ~(1U << i);
    if (is_open && !is_served) largest_left = MAX(largest_left, magnitude);
    sum += change_after(own, i, scale);
    if (has_bit(own.changes->leaves_gap, i)) kept += 1;
    if (has_bit(own.changes->enters_gap, i)) kept -= 1;
    if (has_bit(own.changes->changes_trim, i)) kept += 2 * trims_fewer(own.changes, i);
  }
  return largest_left;
}

// `samples` are the tile's, and `means` the work-item's. It holds barriers.
INLINE void find_means(const Job* job, ItemWindows own, local const Real* samples,
                       local const Marks* marks, bool has_nan, local Real* means,
                       local ItemScratch* scratch) {
  const uint count = own.changes->count, trimmed = own.changes->trimmed;
  const uint kept = kept_count(job->statistic, count, trimmed);
  if (group_item() == 0) {
    scratch->opening.cuts.low = own.lows[0];
    scratch->opening.cuts.high = own.highs[0];
    scratch->opening.trimmed_below = trimmed;
    scratch->opening.trimmed_above = count - trimmed - kept;
  }
  Real largest = -1;
  uint open = 0;
  BY_THREES
  for (int i = 0; i < ITEM_WINDOWS; ++i) {
    const Real magnitude = magnitude_to_sum(cuts_at(own, i));
    if (magnitude < 0) means[i] = decided_mean(cuts_at(own, i));
    if (magnitude >= 0) open |= 1U << i;
    largest = MAX(largest, magnitude);
  }
  // No cut of its own or of the next window is larger.
  const Real next = MAX(fabs(own.lows[ITEM_WINDOWS]), fabs(own.highs[ITEM_WINDOWS]));
  const Real widest = popcount(open) == ITEM_WINDOWS ? MAX(largest, next) : INFINITY;
  uint exponent = group_exponent(largest, &scratch->group);
#pragma unroll 1
  for (;;) {
    const Scale scale = scale_for(exponent, own.window);
    const Sum opening =
        opening_sum(samples, marks, FILLS_GAPS && has_nan, own.window, scale, scratch);
    if (widest > scale.most) cut_down_to(scale, own);
    largest = set_means(own, opening, kept, scale, &open, means, &scratch->group);
    exponent = group_exponent(largest, &scratch->group);
    if (exponent == 0) break;
  }
}

#endif
