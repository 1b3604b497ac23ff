// The network on a CPU, compiled for one window and a quantile with gaps. lanes/kernel.h says what
// a work-item does.
#include "filter/lanes/fillers.h"
#include "filter/lanes/kernel.h"
#include "filter/network/tree.h"

// Which rank a window needs is found for a whole family at once, so all are kept until then.
INLINE void pick_results(const Reals* found, Results kept, int first) {
#pragma unroll
  for (int i = 0; i < LEAF * FILLED_RANKS; ++i) kept[first * FILLED_RANKS + i] = found[i];
}

INLINE void pick_complete(const Reals* kept, Reals* results) {
  kept += FIRST_RANK - FILLING.first_rank;
  for (int i = 0; i < FAMILY; ++i, kept += FILLED_RANKS) results[i] = BETWEEN_KEPT(kept);
}

INLINE void pick_filled(const Reals* kept, Fillers* fillers, int first, Reals* results) {
  Reals ranks[FAMILY], weights[FAMILY];
  find_ranks(fillers, WINDOW, first, FAMILY, ranks, weights);
  for (int i = 0; i < FAMILY; ++i, kept += FILLED_RANKS) {
    Reals low = NAN, high = kept[FILLED_RANKS - 1];
#pragma unroll
    for (int place = 0; place < FILLED_RANKS; ++place) {
      low = ranks[i] == (Real)(FILLING.first_rank + place) ? kept[place] : low;
      if (place + 2 < FILLED_RANKS)
        high = ranks[i] == (Real)(FILLING.first_rank + place) ? kept[place + 1] : high;
    }
    results[i] = weights[i] > 0 ? INTERPOLATED(low, high, weights[i]) : low;
  }
}

NOINLINE void filter_bundle(Reals* bundle, const Job* job, const Octet* octets, bool has_nan) {
  const int before = job->sliding.before;
  Fillers fillers;
  if (has_nan) fill_gaps(&fillers, bundle, job, octets, 0);
  for (int first = 0; first < job->bundling.segment; first += FAMILY) {
    Reals kept[FAMILY * FILLED_RANKS], results[FAMILY];
    const Samples samples = {bundle + first, WINDOW};
    solve_family(samples, kept, 0);
    if (has_nan) {
      pick_filled(kept, &fillers, first, results);
    } else {
      pick_complete(kept, results);
    }
    for (int i = 0; job->sliding.residual && i < FAMILY; ++i) {
      results[i] = bundle[first + i + before] - results[i];
      if (has_nan) results[i] = without_fillers(results[i], &fillers, first + i + before);
    }
    for (int i = 0; i < FAMILY; ++i) bundle[first + i] = results[i];
  }
}
