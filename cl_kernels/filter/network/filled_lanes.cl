// The network on a CPU, compiled for one window and a quantile or a narrow mean with gaps.
// lanes/kernel.h says what a work-item does.
#include "filter/lanes/fillers.h"
#include "filter/lanes/kernel.h"
#include "filter/network/tree.h"

// Which rank a window needs is found for a whole family at once, so all are kept until then.
INLINE void pick_results(const Reals* found, Results kept, int first) {
#pragma unroll
  for (int i = 0; i < LEAF * FILLED_RANKS; ++i) kept[first * FILLED_RANKS + i] = found[i];
}

#ifdef TRIM_STEPS
INLINE void pick_filled(const Reals* kept, Fillers* fillers, int first, Reals* results) {
  for (int i = 0; i < FAMILY; ++i, kept += FILLED_RANKS) {
    const Counts own = count_window(fillers, &fillers->open, first + i, WINDOW);
    const Reals mean = filled_mean(kept, own.values, own.low_fillers);
    results[i] =
        own.values >= values_needed_in_lanes(&fillers->needs, first + i) ? mean : (Reals)NAN;
  }
}
#else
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
#endif

NOINLINE void filter_bundle(Reals* bundle, const Job* job, const Octet* octets, bool has_nan) {
  Fillers fillers;
  if (has_nan) prepare_ranks(&fillers, job, 0);
  if (has_nan) fill_gaps(&fillers, bundle, job, octets, 0);
  for (int first = 0; first < job->bundling.segment; first += FAMILY) {
    Reals kept[FAMILY * FILLED_RANKS], results[FAMILY];
    const Samples samples = {bundle + first, WINDOW};
    solve_family(samples, kept, 0);
    if (has_nan) {
      pick_filled(kept, &fillers, first, results);
    } else {
      for (int i = 0; i < FAMILY; ++i) results[i] = complete_result(kept + i * FILLED_RANKS);
    }
    store_results(bundle, job, has_nan ? &fillers : 0, first, FAMILY, results, bundle);
  }
}
