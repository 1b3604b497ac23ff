// The MAD on a CPU. Each lane keeps its window sorted, and one pass with no branch takes out the
// sample that leaves and puts in the one that enters. lanes/kernel.h says what a work-item does.
#include "filter/lanes/job.h"
#include "filter/sorted_mad.h"

// One lane of a sorted window.
typedef struct {
  const Real* values;
  int run_start;
} Order;

INLINE Real value_at(Order* order, int cursor, int rank) { return order->values[rank * LANES]; }
INLINE Real value_after(Order* order, int cursor, int rank) {
  return value_at(order, cursor, rank + 1);
}

#include "filter/general/mad_by_steps.h"

// Any lookup is quick here, so even a far search is.
INLINE void improve_guess(Order* order, int count, int run, Real median) {}

// Missing samples stand as infinities, after all values.
INLINE Reals orderable(Reals sample) { return MIN(sample, (Reals)INFINITY); }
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

// Where the lanes have different counts, each searches for itself.
NOINLINE void mads_with_gaps(Order* orders, const Reals* counts, const Reals* needed,
                             bool omits_nan, Reals* mads) {
  for (int lane = 0; lane < LANES; ++lane) {
    const Real count = ((const Real*)counts)[lane];
    ((Real*)mads)[lane] =
        count >= ((const Real*)needed)[lane] ? mad_in(orders + lane, count, omits_nan) : NAN;
  }
}

NOINLINE void filter_bundle(Reals* bundle, const Job* job, const Octet* octets, bool has_nan) {
  const int window = job->sliding.window;
  const bool omits_nan = job->statistic.omits_nan;
  const LaneNeeds needs = needs_of(job, octets);
  Reals sorted[WIDEST_SORTED_WINDOW + 1];
  Order orders[LANES];
  for (int lane = 0; lane < LANES; ++lane) {
    orders[lane].values = (const Real*)sorted + lane;
    orders[lane].run_start = -1;
  }
  Reals counts = 0;
  sorted[0] = INFINITY;
  for (int i = 0; i < window; ++i) {
    sorted[i + 1] = INFINITY;
    replace(sorted, i + 1, INFINITY, orderable(bundle[i]));
    counts += one_if_present(bundle[i]);
  }
  for (int i = 0; i < job->bundling.stretch; ++i) {
    const Reals needed = values_needed_in_lanes(&needs, i);
    Reals mads;
    const Keys has_gaps = counts >= needed && counts < (Real)window ? (Keys)1 : (Keys)0;
    if (has_nan && FOLD_LANES(|, has_gaps) != 0) {
      const Reals own_counts = counts;
      mads_with_gaps(orders, &own_counts, &needed, omits_nan, &mads);
    } else {
      mads = counts >= needed ? mad_of_sorted(sorted, window, omits_nan) : (Reals)NAN;
    }
    const Reals leaving = bundle[i], entering = bundle[i + window];
    bundle[i] = job->sliding.residual ? bundle[i + job->sliding.before] - mads : mads;
    replace(sorted, window, orderable(leaving), orderable(entering));
    counts += one_if_present(entering) - one_if_present(leaving);
  }
}

#define MARKS_GAPS 0
#include "filter/lanes/kernel.h"
