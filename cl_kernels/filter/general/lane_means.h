// Means of ranks in a CPU's lanes: the network of selection.h finds each window's two cuts, and
// lane_sums.h sums what lies between them.
#ifndef FILTER_GENERAL_LANE_MEANS_H
#define FILTER_GENERAL_LANE_MEANS_H

#include "filter/general/lane_sums.h"
#include "filter/general/selection.h"

#define MOST_CUT_RANKS 3

// The next FAMILY windows, or as many as a family has.
typedef struct {
  Reals found[MOST_CUT_RANKS * FAMILY];
  Reals cuts[FAMILY];
  Reals trimmed[FAMILY];
  Reals kept[FAMILY];
} BlockArrays;

// Finds the lower or the higher cuts of a block, in a bundle that has their fillers.
NOINLINE void find_filled_cuts(Samples all, const Job* job, Families* families, Fillers* fillers,
                               int side, int first, BlockArrays* block, Reals* cuts) {
  const int windows = min(job->bundling.family, FAMILY);
  Counts open = fillers->open;
  Reals lowest = all.window, highest = 0;
  for (int i = 0; i < windows; ++i) {
    const Counts own = count_window(fillers, &open, first + i, all.window);
    const Reals trimmed = trimmed_of(fillers, own.values);
    const Reals rank = own.low_fillers + (side == 0 ? trimmed : own.values - 1 - trimmed);
    block->trimmed[i] = trimmed;
    block->kept[i] = own.values - 2 * trimmed;
    cuts[i] = rank;
    lowest = MIN(lowest, rank);
    highest = MAX(highest, rank);
  }
  const Filling filling = job->bundling.planes.plane[side].filling;
  const Wanted possible = {1, {filling.first_rank}, {filling.first_rank + filling.ranks - 1}};
  const int2 range = range_of(lowest, highest);
  const Wanted wanted = {
      1, {max(range.x, possible.lowest[0])}, {min(range.y, possible.highest[0])}};
  const Ranked* shared = rank_shared(families, all, job->bundling.family, first, &possible);
  select_ranks(all, first, windows, shared, &wanted, block->found);
  for (int i = 0; i < windows; ++i) {
    Reals cut = block->found[i];
    for (int further = 1; further <= wanted.highest[0] - wanted.lowest[0]; ++further)
      cut =
          cuts[i] >= (Real)(wanted.lowest[0] + further) ? block->found[further * FAMILY + i] : cut;
    cuts[i] = cut;
  }
  fillers->open = open;
}

// Finds the cuts of a block of complete windows, for the sides from `side` to `last_side`.
INLINE void find_cuts(Samples all, const Job* job, Families* families, int side, int last_side,
                      int first, Reals* found) {
  const Ranks ranks = ranks_of(job->statistic, all.window);
  const int rank = side == 0 ? ranks.low : ranks.high;
  const Wanted wanted = {last_side - side + 1, {rank, ranks.high}, {rank, ranks.high}};
  const Ranked* shared = rank_shared(families, all, job->bundling.family, first, &wanted);
  select_ranks(all, first, min(job->bundling.family, FAMILY), shared, &wanted, found);
}

// `fillers` is null where every window has a result and no gap.
NOINLINE void filter_means(Reals* bundle, const Job* job, const Octet* octets, Families* families,
                           Fillers* fillers) {
  const Bundling* const bundling = &job->bundling;
  const Samples all = {bundle, job->sliding.window};
  const int windows = min(bundling->family, FAMILY);
  const bool has_gaps = fillers && bundling->has_gaps;
  LARGE_ARRAY(BlockArrays, arrays, 1);
  if (has_gaps) prepare_ranks(fillers, job, 0);
  if (fillers) fill_gaps(fillers, bundle, job, octets, 0);

  // Cuts that have fillers of their own cannot share their sorts, so the lower ones go first.
  const bool goes_twice = has_gaps || bundling->family > LARGEST_FAMILY_OF_CUTS;
  Reals* const lows = bundle + plane_start(bundling, 1);
  for (int first = 0; goes_twice && first < bundling->segment; first += windows) {
    if (has_gaps) {
      find_filled_cuts(all, job, families, fillers, 0, first, arrays, lows + first);
    } else {
      find_cuts(all, job, families, 0, 0, first, lows + first);
    }
  }
  if (has_gaps) {
    restore_gaps(fillers, bundle, job);
    fill_gaps(fillers, bundle, job, octets, 1);
  }

  const Ranks complete = ranks_of(job->statistic, all.window);
  arrays->trimmed[0] = (Real)complete.low;
  arrays->kept[0] = (Real)(complete.high - complete.low + 1);
  Running last;
  for (int first = 0; first < bundling->segment; first += windows) {
    Block block = {bundle,       has_gaps ? fillers : 0, all.window,      first,       windows,
                   lows + first, arrays->cuts,           arrays->trimmed, arrays->kept};
    if (has_gaps) {
      find_filled_cuts(all, job, families, fillers, 1, first, arrays, arrays->cuts);
    } else if (goes_twice) {
      find_cuts(all, job, families, 1, 1, first, arrays->cuts);
    } else {
      find_cuts(all, job, families, 0, 1, first, arrays->found);
      block.lows = arrays->found;
      block.highs = arrays->found + FAMILY;
    }
    Reals* const means = arrays->found + 2 * FAMILY;
    find_means(&block, &last, means);
    for (int i = 0; fillers && i < windows; ++i) {
      const Reals values =
          has_gaps ? arrays->kept[i] + 2 * arrays->trimmed[i]
                   : count_window(fillers, &fillers->open, first + i, all.window).values;
      means[i] =
          values >= values_needed_in_lanes(&fillers->needs, first + i) ? means[i] : (Reals)NAN;
    }
    store_results(bundle, job, fillers, first, windows, means, bundle);
  }
}

#endif
