// stats, variant "sort": sorts each row in one of the ways of sorted/rows.h, and runs the estimator
// on it, for each plane of the output. With COUNTS_FIRST, it is the variant "bisect".
#include "sorted/rows.h"
// Written on the source above.
#include "estimators/estimate.h"
#include "stats/arguments.h"
#if COUNTS_FIRST
#include "stats/bisect.h"
#endif

// More quantiles than one argument holds come to the kernel as a list in the workspace.
kernel void list_quantiles(OutputPlanes planes, BUFFER(ulong, listed)) {
  APPLY_OFFSET(listed);
  for (int i = 0; i < min(planes.quantiles, (int)MOST_QUANTILES); ++i)
    listed[i] = proportion_of(planes.proportions, i);
}

INLINE Statistic of_plane(Statistic statistic, const OutputPlanes* planes,
                          global const ulong* listed, int plane) {
  if (plane == 0) return statistic;
  statistic.proportion = planes->quantiles > MOST_QUANTILES
                             ? listed[plane]
                             : proportion_of(planes->proportions, plane);
  return statistic;
}

// With WIDE_OUTPUT, the quantiles of floats are interpolated and stored as doubles.
#if WIDE_OUTPUT
#define OUTPUT double
typedef OF_ESTIMATES(double) Wide;
#define TO_WIDE JOIN(convert_, OF_ESTIMATES(double))
#define HALF_OF(fraction) TO_WIDE(JOIN(convert_, OF_ESTIMATES(uint))(fraction))
#else
#define OUTPUT REAL
#endif

INLINE void store_quantile(const Order* order, const KeptRun* kept, global OUTPUT* output,
                           const Rows* rows) {
#if WIDE_OUTPUT
  const Wide low = TO_WIDE(kept->low), high = TO_WIDE(kept->high);
  const Wide weight = HALF_OF(kept->fraction[0]) * 0x1p-32 + HALF_OF(kept->fraction[1]) * 0x1p-64;
  const Wide quantile = low == high ? low : INTERPOLATED(low, high, weight);
#else
  const Estimate quantile = quantile_of(kept);
#endif
  STORE_RESULTS(OUTPUT, order, output, *rows, quantile);
}

// After a bundle that counting could not do, so many are sorted at once.
#define BUNDLES_AFTER_A_FAILURE 3

kernel WORK_GROUP(GROUP_SIZE) void estimate_rows(SOURCE_PARAMETERS, BUFFER(OUTPUT, output),
                                                 Rows output_rows, OutputPlanes planes,
                                                 Statistic statistic, BUFFER(const ulong, listed)) {
  IN_GROUP Scratch scratch;
  if (rows.count == 0) return;
  const Source source = SOURCE_OF_PARAMETERS;
  APPLY_OFFSET(output);
  APPLY_OFFSET(listed);
  long turn = 0, counts_from = 0;
  do {
    Order order;
    order.omits_nan = statistic.omits_nan;
    int plane = 0;
#if COUNTS_FIRST
    load_rows(&order, &source, turn);
    if (statistic.kind == QUANTILE && order.length >= SHORTEST_COUNTED_ROW &&
        order.length <= LONGEST_COUNTED_ROW && turn >= counts_from) {
      Counting counting;
      start_counting(&counting, &order,
                     own_vectors(&source) + sharing.bundles * (long)sharing.pitch);
      for (KeptRun kept; plane < planes.quantiles; ++plane) {
        if (!count_to_quantile(&counting, &order, of_plane(statistic, &planes, listed, plane),
                               &kept))
          break;
        store_quantile(&order, &kept, output + plane * planes.stride, &output_rows);
      }
      if (plane == planes.quantiles) continue;
      counts_from = turn + 1 + BUNDLES_AFTER_A_FAILURE;
    }
    sort_loaded(&order);
#else
    sort_rows(&order, &source, &scratch, turn);
#endif
    do {
#if WIDE_OUTPUT
      KeptRun kept;
      find_kept(&order, of_plane(statistic, &planes, listed, plane), &kept);
      store_quantile(&order, &kept, output + plane * planes.stride, &output_rows);
#else
      Estimate results[MOST_RESULTS];
      estimate(&order, of_plane(statistic, &planes, listed, plane), results);
#pragma unroll
      for (int i = 0; i < MOST_RESULTS; ++i) {
        if (i > 0 && i >= planes.results) continue;
        STORE_RESULTS(REAL, &order, output + (plane + i) * planes.stride, output_rows, results[i]);
      }
#endif
    } while (STATISTIC_KIND == QUANTILE && ++plane < planes.quantiles);
  } while (has_turn(&source, ++turn));
  CLOSING_BARRIER;
}
