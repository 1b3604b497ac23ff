// The means of a bundle's windows from their cuts, in a CPU's lanes. It takes them a *block* at a
// time, and carries the sum on for as long as its scale serves.
#ifndef FILTER_GENERAL_LANE_SUMS_H
#define FILTER_GENERAL_LANE_SUMS_H

#include "filter/general/kept_sum.h"
#include "filter/lanes/fillers.h"

// So that a scale outlasts the next few larger cuts.
#define SPARE_EXPONENTS 2

typedef struct {
  const Reals* bundle;
  const Fillers* gaps;  // Null where the fillers count as values.
  int window;
  int first;
  int windows;
  const Reals* lows;
  const Reals* highs;
  // With gaps, of each window; else of all.
  const Reals* trimmed;
  const Reals* kept;
} Block;

// Of the last window that was summed.
typedef struct {
  Scale scale;
  Exponents exponent;
  Sum sum;
  Bounds cuts;
  Reals trimmed;
  Reals first_sample;
} Running;

INLINE bool in_any_lane(Exponents mask) { return FOLD_LANES(|, mask) != 0; }

INLINE Reals sample_in(const Block* block, int index, bool has_gaps) {
  const Reals sample = block->bundle[block->first + index];
  return has_gaps ? without_fillers(sample, block->gaps, block->first + index) : sample;
}

INLINE Bounds cuts_in(const Block* block, int i) {
  const Bounds cuts = {block->lows[i], block->highs[i]};
  return cuts;
}

INLINE Sum opening_sum(const Block* block, Scale scale, bool has_gaps) {
  const Bounds bounds = bounds_within(cuts_in(block, 0), scale);
  Sum sum = 0;
  for (int i = 0; i < block->window; ++i)
    sum += clamped_term(sample_in(block, i, has_gaps), bounds, scale);
  const Reals below = block->trimmed[0];
  const Reals above = has_gaps ? below : (Real)block->window - below - block->kept[0];
  return sum - trimmed_terms(bounds, below, above, scale);
}

// Sets the means that the scale serves, and gives the largest magnitude that is left. `has_gaps` is
// a constant. Of an empty window, any cuts will do.
INLINE Reals set_means(const Block* block, Running* carried, bool opens, bool has_gaps,
                       Reals* means) {
  Running last = *carried;
  const Scale scale = last.scale;
  if (opens) last.sum = opening_sum(block, scale, has_gaps);
  Reals largest_left = -1;
  for (int i = 0; i < block->windows; ++i) {
    const Bounds cuts = cuts_in(block, i);
    const Reals trimmed = block->trimmed[has_gaps ? i : 0];
    if (i > 0 || !opens) {
      const Bounds bounds = bounds_within(outer_bounds(last.cuts, cuts), scale);
      last.sum += clamped_term(sample_in(block, i + block->window - 1, has_gaps), bounds, scale) -
                  clamped_term(last.first_sample, bounds, scale);
      const Reals fewer = last.trimmed - trimmed;
      if (has_gaps) last.sum += untrimmed_terms(bounds, fewer, fewer, scale);
    }
    last.cuts = cuts;
    last.trimmed = trimmed;
    last.first_sample = sample_in(block, i, has_gaps);
    const Reals magnitude = magnitude_to_sum(cuts);
    const Reals mean = within_bounds(mean_of(last.sum, block->kept[has_gaps ? i : 0], scale), cuts);
    means[i] = magnitude >= scale.least && magnitude <= scale.most ? mean : means[i];
    largest_left = magnitude < scale.least ? MAX(largest_left, magnitude) : largest_left;
  }
  *carried = last;
  return largest_left;
}

// Calls go in order, and read no sample before the block's first.
NOINLINE void find_means(const Block* block, Running* last, Reals* restrict means) {
  Reals largest = -1;
  for (int i = 0; i < block->windows; ++i) {
    means[i] = decided_mean(cuts_in(block, i));
    largest = MAX(largest, magnitude_to_sum(cuts_in(block, i)));
  }
  if (block->first == 0) last->exponent = 1;
  do {
    const Scale old = scale_for(last->exponent, block->window);
    const Exponents moves = largest >= 0 && (largest < old.least || largest > old.most);
    const Exponents wanted =
        min(exponent_of(largest) + SPARE_EXPONENTS, (Exponents)(2 * EXPONENT_BIAS));
    last->exponent = moves ? wanted : last->exponent;
    last->scale = scale_for(last->exponent, block->window);
    const bool opens = block->first == 0 || in_any_lane(moves);
    largest = block->gaps ? set_means(block, last, opens, true, means)
                          : set_means(block, last, opens, false, means);
  } while (in_any_lane(largest >= 0));
}

#endif
