// Finds where a work-group's share of a merge of many runs starts in each of them. An earlier run
// wins ties.
//
// Each run has a range in which its cut must lie. A round takes a pivot from one range, counts the
// keys up to it in all runs, and moves one end of each range there. The pivot lies where evenly
// spread keys would put the cut, so few rounds do for random data.
#ifndef SORT_CUTS_H
#define SORT_CUTS_H

#include "sort/merge_path.h"

// The runs that a pass merges into one. Those past the last have no keys.
typedef struct {
  long start;
  long end;
  long run;
} Runs;

INLINE Runs runs_around(long output, long run, int rounds, SortJob job) {
  const long start = output & -(run << rounds);
  const Runs runs = {start, min(start + (run << rounds), job.length), run};
  return runs;
}

INLINE long start_of_run(Runs runs, uint way) { return min(runs.start + way * runs.run, runs.end); }

#define CUT_ITEMS (GROUP_SIZE < WAYS ? GROUP_SIZE : WAYS)
#define FOR_OWN_WAYS \
  for (uint turn = 0, way = get_local_id(0); turn < WAYS / CUT_ITEMS; ++turn, way += CUT_ITEMS)

INLINE long sum_of_ways(local const long* terms) {
  long sum = 0;
#pragma unroll
  for (uint way = 0; way < WAYS; ++way) sum += terms[way];
  return sum;
}

// The first position from `low` to `high` whose key goes after the pivot.
INLINE long pass_pivot(global const uchar* keys, Block row, long low, long high, CODE pivot,
                       long pivot_position, clsift_order order) {
  const bool wins_ties = low <= pivot_position;
  while (low < high) {
    const long middle = low + ((high - low) >> 1);
    const CODE code = code_at(keys, row, middle, order);
    const bool passed = code < pivot || (wins_ties && code == pivot);
    low = passed ? middle + 1 : low;
    high = passed ? high : middle;
  }
  return low;
}

// Work-group n writes WAYS positions for work-group n of merge_runs.
kernel WORK_GROUP(CUT_ITEMS) void find_cuts(BUFFER(const uchar, keys), BUFFER(long, cuts),
                                            SortJob job, long run, int rounds) {
  local long lows[WAYS], highs[WAYS], ends[WAYS];
  if (job.length == 0) return;
  APPLY_OFFSET(keys);
  APPLY_OFFSET(cuts);
  const clsift_order order = order_of(job);
  Block blocks[ARRAY_COUNT];
  const long first_output = find_share(blocks, job, GROUP_KEYS);
  const Runs runs = runs_around(first_output, run, rounds, job);
  cuts += get_group_id(0) * WAYS;
  long missing = first_output - runs.start;
  if (missing == 0) {
    FOR_OWN_WAYS cuts[way] = start_of_run(runs, way);
    return;
  }
  FOR_OWN_WAYS {
    lows[way] = start_of_run(runs, way);
    highs[way] = min(start_of_run(runs, way + 1), lows[way] + missing);
  }
  synchronize();

  const long wanted_sum = sum_of_ways(lows) + missing;
  uint chosen = 0;
  do {
    // Far-apart runs take turns, which halves the choice where they don't overlap.
    do {
      chosen = (chosen + (WAYS * 3 / 8 | 1)) % WAYS;
    } while (lows[chosen] == highs[chosen]);
    const long width = highs[chosen] - lows[chosen];
    const float fraction = (float)missing / (float)(sum_of_ways(highs) - wanted_sum + missing);
    const long position = lows[chosen] + min((long)(fraction * (float)width), width - 1);
    const CODE pivot = code_at(keys, blocks[KEYS], position, order);
    FOR_OWN_WAYS {
      const long low = way == chosen ? position + 1 : lows[way];
      const long high = way == chosen ? low : highs[way];
      ends[way] = pass_pivot(keys, blocks[KEYS], low, high, pivot, position, order);
    }
    synchronize();

    // No cut can be further from its end than all of them are together.
    const long excess = sum_of_ways(ends) - wanted_sum;
    FOR_OWN_WAYS {
      const long end = ends[way] - (excess > 0 && way == chosen ? 1 : 0);
      lows[way] = excess > 0 ? max(lows[way], end - (excess - 1)) : end;
      highs[way] = excess > 0 ? end : min(highs[way], end - excess);
    }
    synchronize();
    missing = wanted_sum - sum_of_ways(lows);
  } while (missing > 0);
  FOR_OWN_WAYS cuts[way] = lows[way];
  CLOSING_BARRIER;
}

#endif
