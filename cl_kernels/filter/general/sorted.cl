// The MAD on a CPU. Each lane keeps its window sorted, and one pass with no branch takes out the
// sample that leaves and puts in the one that enters. lanes/kernel.h says what a work-item does.
#include "estimators/mad.h"
#include "filter/general/mad_by_steps.h"
#include "filter/lanes/kernel.h"
#include "filter/sorted_mad.h"

// With gaps in a wider window, a search in each lane is faster than passes over all.
#define WIDEST_SHIFTED_WINDOW 160

// One lane of a sorted window.
struct Lookups {
  const Real* values;
  int run_start;
};

INLINE Real value_at(Lookups* lookups, int cursor, int rank) {
  return lookups->values[rank * LANES];
}
INLINE Real value_after(Lookups* lookups, int cursor, int rank) {
  return value_at(lookups, cursor, rank + 1);
}

// Any lookup is quick here, so even a far search is.
INLINE int* guess_of_start(Lookups* lookups, int count, int run, Real median) {
  return &lookups->run_start;
}

// Missing samples stand as infinities, after all values.
INLINE Reals orderable(Reals sample) { return AT_MOST((Reals)INFINITY, sample); }
INLINE Reals one_if_present(Reals sample) { return sample == sample ? (Reals)1 : (Reals)0; }

// An infinity must follow the `count` values.
INLINE void replace(Reals* sorted, int count, Reals leaving, Reals entering) {
  Reals previous = -INFINITY, own = sorted[0];
#pragma unroll 4
  for (int rank = 0; rank < count; ++rank) {
    const Reals next = sorted[rank + 1];
    const Reals staying = own < leaving ? own : next;
    const Reals lowered = MIN(staying, entering);
    sorted[rank] = MAX(previous, lowered);
    previous = staying;
    own = next;
  }
}

// The sorted window from each lane's own rank `first` on, for `length` ranks; it may be in `room`.
// Each pass moves the lanes that have one bit of the distance left to go.
INLINE const Reals* from_ranks(const Reals* sorted, int window, Keys first, int length,
                               Reals* room) {
  const LANES_OF(KEY) firsts = {first};
  Key least = firsts.lane[0];
#pragma unroll
  for (int lane = 1; lane < LANES; ++lane) least = min(least, firsts.lane[lane]);
  const Keys distances = first - least;
  const Reals* source = sorted + least;
  int last = window - least;
  for (uint bits = FOLD_LANES(|, distances); bits != 0;) {
    const int step = 1 << (31 - clz(bits));
    bits -= step;
    for (int i = 0; i < length + (int)bits; ++i)
      room[i] = (distances & (Key)step) != 0 ? source[min(i + step, last)] : source[i];
    source = room;
    last = length + bits - 1;
  }
  return source;
}

// As mad_of_sorted, where the lanes have different counts. A run that passes the last value has an
// infinite reach.
NOINLINE void mads_by_shifting(const Reals* sorted, int window, const Reals* real_counts,
                               bool omits_nan, Reals* mads) {
  const Keys counts = max(JOIN(convert_, IN_LANES(KEY))(*real_counts), (Keys)1);
  const int runs = window / 2 + 1;
  Reals room[WIDEST_SHIFTED_WINDOW + 1];
  const Reals* const upper = from_ranks(sorted, window, (counts - 1) / 2, runs + 1, room);
  const Reals next = counts % 2 == 1 ? upper[0] : upper[1];
  const Reals median = INTERPOLATED(upper[0], next, 0.5f);
  Reals inner = INFINITY, outer = INFINITY, greatest = 0;
  for (int first = 0; first < runs; ++first) {
    const Reals below = median - sorted[first];
    const Reals above = upper[first] - median, further = upper[first + 1] - median;
    const Reals reach = MAX(below, above), longer_reach = MAX(below, further);
    inner = MIN(reach, inner);
    outer = MIN(longer_reach, outer);
    greatest = counts / 2 == (Key)first ? upper[first] : greatest;
  }
  outer = counts % 2 == 1 ? inner : outer;
  const Reals mad = INTERPOLATED(inner, outer, 0.5f);
  *mads = MAD_ABOUT(Reals, median, mad, sorted[0], greatest, omits_nan);
}

// The same for a wide window, in which each lane searches for itself.
NOINLINE void mads_by_searching(Lookups* lanes, const Reals* counts, const Reals* needed,
                                bool omits_nan, Reals* mads) {
  for (int lane = 0; lane < LANES; ++lane) {
    const Real count = ((const Real*)counts)[lane];
    Order order = {lanes + lane, (int)count, omits_nan};
    Real results[MOST_RESULTS] = {NAN};
    if (count >= ((const Real*)needed)[lane]) estimate_mad(&order, (Statistic){0}, results);
    ((Real*)mads)[lane] = results[0];
  }
}

NOINLINE void filter_bundle(Reals* bundle, const Job* job, const Octet* octets, bool has_nan) {
  const int window = job->sliding.window;
  const bool omits_nan = job->statistic.omits_nan;
  const LaneNeeds needs = needs_of(job, octets);
  LARGE_ARRAY(Reals, sorted, WIDEST_SORTED_WINDOW + 1);
  Lookups lanes[LANES];
  for (int lane = 0; lane < LANES; ++lane) {
    lanes[lane].values = (const Real*)sorted + lane;
    lanes[lane].run_start = -1;
  }
  Reals counts = 0;
  sorted[0] = INFINITY;
  for (int i = 0; i < window; ++i) {
    sorted[i + 1] = INFINITY;
    replace(sorted, i + 1, INFINITY, orderable(bundle[i]));
    counts += one_if_present(bundle[i]);
  }
  for (int i = 0; i < job->bundling.segment; ++i) {
    const Reals needed = values_needed_in_lanes(&needs, i);
    Reals mads;
    const Keys has_gaps = counts >= needed && counts < (Real)window ? (Keys)1 : (Keys)0;
    if (has_nan && FOLD_LANES(|, has_gaps) != 0) {
      const Reals own_counts = counts;
      if (window <= WIDEST_SHIFTED_WINDOW) {
        mads_by_shifting(sorted, window, &own_counts, omits_nan, &mads);
        mads = counts >= needed ? mads : (Reals)NAN;
      } else {
        mads_by_searching(lanes, &own_counts, &needed, omits_nan, &mads);
      }
    } else {
      mads = counts >= needed ? mad_of_sorted(sorted, window, omits_nan) : (Reals)NAN;
    }
    const Reals leaving = bundle[i], entering = bundle[i + window];
    bundle[i] = job->sliding.residual ? bundle[i + job->sliding.before] - mads : mads;
    replace(sorted, window, orderable(leaving), orderable(entering));
    counts += one_if_present(entering) - one_if_present(leaving);
  }
}
