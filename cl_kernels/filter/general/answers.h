// Answers a query of queries.h from its window's values by rank. The including file defines:
//   Order                              A window's values, and where to go on looking in them.
//   value_at(order, cursor, rank)      Lookups that tend to lie close together name one cursor.
//   value_after(order, cursor, rank)   The value at `rank` + 1, right after value_at.
//   kept_sum(order, job, query, cuts, &scale)
#ifndef FILTER_GENERAL_ANSWERS_H
#define FILTER_GENERAL_ANSWERS_H

#include "filter/general/mad.h"
#include "filter/general/queries.h"

INLINE Real quantile_in(Order* order, int cursor, Ranks ranks) {
  Cuts cuts = {value_at(order, cursor, ranks.low)};
  cuts.high = ranks.high == ranks.low ? cuts.low : value_after(order, cursor, ranks.low);
  return window_quantile(cuts, weight_of(ranks));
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
  statistic.kind = STATISTIC_KIND;
  for (int plane = 0; plane < queries->planes; ++plane) {
    if (plane > 0) statistic.proportion = proportion_of(queries, plane);
    Real result = NAN;
    if (has_one) {
      result = STATISTIC_KIND == QUANTILE
                   ? quantile_in(order, plane, ranks_by_proportion(statistic, count))
               : STATISTIC_KIND == MAD ? mad_in(order, count, statistic.omits_nan)
                                       : mean_in(order, job, query, count);
    }
    store_answer(job, queries, query, plane, result);
  }
}

#endif
