// Quantiles and single ranks on a CPU, by a network that takes the window and the rank as
// arguments. lanes/kernel.h says what a work-item does.
#include "filter/general/selection.h"
#include "filter/lanes/fillers.h"

// Neighbouring windows that are finished together.
typedef struct {
  Samples samples;
  Ranked shared;
  int windows;
} Group;

INLINE void select_in(const Group* group, int rank, Results results) {
  if (group->samples.window < LEAF) {
    select_rank_alone(group->samples, group->windows, rank, results);
  } else {
    select_rank(group->samples, group->shared, group->windows, rank, results);
  }
}

INLINE void solve_complete(const Group* group, int rank, Real weight, Results results) {
  select_in(group, rank, results);
  if (weight == 0) return;
  Reals next[FAMILY];
  select_in(group, rank + 1, next);
  for (int i = 0; i < group->windows; ++i) results[i] = INTERPOLATED(results[i], next[i], weight);
}

INLINE void solve_filled(const Group* group, Fillers* fillers, int first, Results results) {
  Reals ranks[FAMILY], weights[FAMILY], found[FAMILY];
  const int2 range =
      find_ranks(fillers, group->samples.window, first, group->windows, ranks, weights);
  for (int i = 0; i < group->windows; ++i) results[i] = NAN;
  for (int rank = range.x; rank <= range.y; ++rank) {
    select_in(group, rank, found);
    for (int i = 0; i < group->windows; ++i)
      results[i] = with_rank(results[i], rank, found[i], ranks[i], weights[i]);
  }
}

NOINLINE void filter_bundle(Reals* bundle, const Job* job, const Octet* octets, bool has_nan) {
  const Samples all = {bundle, job->sliding.window};
  const int family = job->bundling.family;
  const int before = job->sliding.before;
  const bool is_filled = has_nan || job->statistic.least_count > all.window;
  const Ranks complete = ranks_of(job->statistic, all.window);
  const Real weight = weight_between(complete);
  const Filling filling = job->bundling.filling;
  const int lowest = is_filled ? filling.first_rank : complete.low;
  const int highest = is_filled ? lowest + filling.ranks - 1 : complete.high;
  Fillers fillers;
  if (is_filled) fill_gaps(&fillers, bundle, job, octets);

  Families families;
  Group group = {all, {0, 0, 0}, min(family, FAMILY)};
  for (int first = 0; first < job->bundling.stretch; first += group.windows) {
    group.samples.values = bundle + first;
    if (all.window >= LEAF)
      group.shared = rank_shared(&families, all, family, first, lowest, highest);
    Reals results[FAMILY];
    if (is_filled) {
      solve_filled(&group, &fillers, first, results);
    } else {
      solve_complete(&group, complete.low, weight, results);
    }
    for (int i = 0; job->sliding.residual && i < group.windows; ++i) {
      const int own = first + i + before;
      results[i] = bundle[own] - results[i];
      if (is_filled) results[i] = without_fillers(results[i], &fillers, own);
    }
    for (int i = 0; i < group.windows; ++i) bundle[first + i] = results[i];
  }
}

#define MARKS_GAPS 0
#include "filter/lanes/kernel.h"
