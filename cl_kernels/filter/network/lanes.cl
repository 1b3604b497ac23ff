// The network on a CPU, compiled for one window and statistic. lanes/kernel.h says what a work-item
// does.
#define MARKS_GAPS 1
#include "filter/lanes/kernel.h"
#include "filter/network/tree.h"

INLINE Reals latest_nan(Reals latest, Reals sample, int position) {
  return sample != sample ? (Reals)position : latest;
}

NOINLINE void filter_bundle(Reals* bundle, const Job* job, const Octet* octets, bool has_nan) {
  const int before = job->sliding.before;
  const bool residual = job->sliding.residual;
  Reals latest = (Reals)-1;
  for (int i = 0; has_nan && i < WINDOW - 1; ++i) latest = latest_nan(latest, bundle[i], i);
  for (int first = 0; first < job->bundling.segment; first += FAMILY) {
    Reals results[FAMILY];
    const Samples samples = {bundle + first, WINDOW};
    solve_family(samples, results, 0);
    if (has_nan) {
      for (int i = 0; i < FAMILY; ++i) {
        const int last = first + i + WINDOW - 1;
        latest = latest_nan(latest, bundle[last], last);
        results[i] = latest >= (Reals)(first + i) ? (Reals)NAN : results[i];
      }
    }
    for (int i = 0; i < FAMILY; ++i) {
      bundle[first + i] = residual ? bundle[first + i + before] - results[i] : results[i];
    }
  }
}
