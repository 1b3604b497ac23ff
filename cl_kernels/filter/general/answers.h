// Answers a query of queries.h from its window's values by rank. The including file defines:
//   Order                              A window's values, and where to go on looking in them.
//   value_at(order, cursor, rank)      Lookups that tend to lie close together name one cursor.
//   value_after(order, cursor, rank)   The value at `rank` + 1, right after value_at.
//   kept_sum(order, job, query, cuts, &scale)
//   KIND(job)                          The statistic's kind.
#ifndef FILTER_GENERAL_ANSWERS_H
#define FILTER_GENERAL_ANSWERS_H

#include "filter/general/queries.h"

enum { AT_MEDIAN, BELOW_MEDIAN, ABOVE_MEDIAN };

INLINE Real quantile_in(Order* order, int cursor, Ranks ranks) {
  Cuts cuts = {value_at(order, cursor, ranks.low)};
  cuts.high = ranks.high == ranks.low ? cuts.low : value_after(order, cursor, ranks.low);
  return window_quantile(cuts, weight_of(ranks));
}

// The values nearest to the median are a run of neighbouring ranks. This searches for where that
// starts, outwards from where it did in the last window; `order->run_start` is -1 before the first.
INLINE Real mad_in(Order* order, int count, bool omits_nan) {
  const Ranks middle = {count, (count - 1) / 2, count / 2, 1UL << 63};
  const Real median = quantile_in(order, AT_MEDIAN, middle);
  // An infinite median deviates from its own infinity by NaN, and from all else by infinity.
  if (!(fabs(median) < INFINITY)) {
    if (!omits_nan) return NAN;
    return value_at(order, BELOW_MEDIAN, median > 0 ? 0 : count - 1) == median ? NAN : fabs(median);
  }
  const int run = middle.low + 1;
  // The deviations at the run's two ends, and just beyond them.
  Real inner_low = 0, inner_high = 0, outer_low = INFINITY, outer_high = INFINITY;
  int least = 0, most = count - run;
  int start = clamp(order->run_start < 0 ? count / 4 : order->run_start, 0, max(most - 1, 0));
  for (int covered = 0; least < most;) {
    const Real below = median - value_at(order, BELOW_MEDIAN, start);
    const Real above = value_at(order, ABOVE_MEDIAN, start + run) - median;
    const int stride = max(covered, 1);
    covered = min(covered + stride, count);
    if (below > above) {
      outer_low = below, inner_high = above, least = start + 1, start += stride;
    } else {
      inner_low = below, outer_high = above, most = start, start -= stride;
    }
    if (start < least || start >= most) start = (least + most) / 2;
  }
  order->run_start = least;
  Cuts deviations = {AT_LEAST(inner_low, inner_high)};
  deviations.high = count % 2 == 1 ? deviations.low : AT_MOST(outer_low, outer_high);
  return fabs(window_quantile(deviations, 0.5f));
}

INLINE Real mean_in(Order* order, const Job* job, const Query* query, uint count) {
  const Ranks ranks = ranks_of(job->statistic, count);
  Cuts cuts = {value_at(order, 0, ranks.low), 0, count, ranks.low};
  cuts.high = value_at(order, 1, ranks.high);
  if (is_decided(cuts)) return window_result(0, cuts);
  Scale scale;
  const Sum sum = kept_sum(order, job, query, cuts, &scale);
  return clamped(mean_of(sum, ranks.high - ranks.low + 1, scale), cuts.low, cuts.high);
}

// `count` is the number of the window's values.
INLINE void answer(const Job* job, const Queries* queries, const Query* query, Order* order,
                   uint count) {
  const bool has_one = has_answer(job, queries, query, count);
  Statistic statistic = job->statistic;
  for (int plane = 0; plane < queries->planes; ++plane) {
    statistic.proportion = queries->proportions[plane];
    Real result = NAN;
    if (has_one) {
      result = KIND(job) == QUANTILE
                   ? quantile_in(order, plane, ranks_by_proportion(statistic, count))
               : KIND(job) == MAD ? mad_in(order, count, statistic.omits_nan)
                                  : mean_in(order, job, query, count);
    }
    store_answer(job, queries, query, plane, result);
  }
}

#endif
