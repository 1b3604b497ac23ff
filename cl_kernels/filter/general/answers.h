// Answers a query of queries.h from its window's values by rank. The including file defines:
//   Order                                      A window's values, and where to go on looking.
//   value_at(order, cursor, rank)              Lookups that tend to lie close name one cursor.
//   value_after(order, cursor, rank)           The value at `rank` + 1, right after value_at.
//   trimmed_count(order, statistic, count)     How many values a mean drops at each end.
//   kept_mean(order, job, query, cuts, kept)   Of the `kept` values between two finite cuts.
#ifndef FILTER_GENERAL_ANSWERS_H
#define FILTER_GENERAL_ANSWERS_H

#include "filter/general/mad.h"
#include "filter/general/queries.h"

INLINE Real quantile_in(Order* order, int cursor, Ranks ranks) {
  Cuts cuts = {value_at(order, cursor, ranks.low)};
  cuts.high = ranks.high == ranks.low ? cuts.low : value_after(order, cursor, ranks.low);
  return window_quantile(cuts, weight_of(ranks));
}

INLINE Real mean_in(Order* order, const Job* job, const Query* query, Statistic statistic,
                    uint count) {
  const uint trimmed = trimmed_count(order, statistic, count);
  Cuts cuts = {value_at(order, 0, trimmed), 0, count, trimmed};
  cuts.high = value_at(order, 1, count - 1 - trimmed);
  if (is_decided(cuts)) return window_result(0, cuts);
  return kept_mean(order, job, query, cuts, count - 2 * trimmed);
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
                                       : mean_in(order, job, query, statistic, count);
    }
    store_answer(job, queries, query, plane, result);
  }
}

#endif
