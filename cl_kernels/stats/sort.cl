// stats, variant "sort": sorts each row in one of the ways of sorted/rows.h, and runs the estimator
// on it, for each plane of the output.
#include "sorted/rows.h"
// Written on the source above.
#include "estimators/estimate.h"
#include "stats/arguments.h"

// More quantiles than one argument holds come to the kernel as a list in the workspace.
kernel void list_quantiles(OutputPlanes planes, BUFFER(ulong, listed)) {
  APPLY_OFFSET(listed);
  for (int i = 0; i < min(planes.quantiles, (int)MOST_QUANTILES); ++i)
    listed[i] = proportion_of(planes.proportions, i);
}

kernel WORK_GROUP(GROUP_SIZE) void estimate_rows(SOURCE_PARAMETERS, BUFFER(Real, output),
                                                 Rows output_rows, OutputPlanes planes,
                                                 Statistic statistic, BUFFER(const ulong, listed)) {
  IN_GROUP Scratch scratch;
  if (rows.count == 0) return;
  const Source source = SOURCE_OF_PARAMETERS;
  APPLY_OFFSET(output);
  APPLY_OFFSET(listed);
  long turn = 0;
  do {
    Order order;
    order.omits_nan = statistic.omits_nan;
    sort_rows(&order, &source, &scratch, turn);
    int plane = 0;
    do {
      Statistic own = statistic;
      if (plane > 0) {
        own.proportion = planes.quantiles > MOST_QUANTILES
                             ? listed[plane]
                             : proportion_of(planes.proportions, plane);
      }
      Estimate results[MOST_RESULTS];
      estimate(&order, own, results);
#pragma unroll
      for (int i = 0; i < MOST_RESULTS; ++i) {
        if (i > 0 && i >= planes.results) continue;
        STORE_RESULTS(REAL, &order, output + (plane + i) * planes.stride, output_rows, results[i]);
      }
    } while (STATISTIC_KIND == QUANTILE && ++plane < planes.quantiles);
  } while (has_turn(&source, ++turn));
  CLOSING_BARRIER;
}
