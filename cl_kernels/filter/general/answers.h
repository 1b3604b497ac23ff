// Answers a query of queries.h, by running the estimator of STATISTIC_KIND on its window.
#ifndef FILTER_GENERAL_ANSWERS_H
#define FILTER_GENERAL_ANSWERS_H

#define HAS_OWN_SAMPLE
#include "estimators/estimate.h"
#include "filter/general/lookups.h"
#include "filter/general/queries.h"

// How many of `count` values a mean drops at each end.
INLINE uint trimmed_count(Lookups* lookups, Statistic mean, uint count);
// Of the `kept` values between two finite cuts, which cursors 0 and 1 have just found.
INLINE Real kept_mean(Lookups* lookups, Cuts cuts, uint kept);
// How many values lie below `value`, or with `with_ties` not above it.
INLINE uint count_below(Lookups* lookups, Real value, bool with_ties);

INLINE Real quantile_in(Order* order, ulong proportion, int method) {
  const Statistic quantile = {.proportion = proportion, .kind = QUANTILE, .method = method};
  const Ranks ranks = ranks_by_proportion(quantile, order->count);
  const int cursor = order->next_cursor++;
  Cuts cuts = {value_at(order->lookups, cursor, ranks.low)};
  cuts.high = ranks.high == ranks.low ? cuts.low : value_after(order->lookups, cursor, ranks.low);
  return window_quantile(cuts, weight_of(ranks));
}

INLINE Real trimmed_mean_in(Order* order, ulong proportion) {
  const Statistic mean = {.proportion = proportion, .kind = TRIMMED_MEAN};
  const uint count = order->count, trimmed = trimmed_count(order->lookups, mean, count);
  Cuts cuts = {value_at(order->lookups, 0, trimmed), 0, count, trimmed};
  cuts.high = value_at(order->lookups, 1, count - 1 - trimmed);
  if (is_decided(cuts)) return window_result(0, cuts);
  return kept_mean(order->lookups, cuts, count - 2 * trimmed);
}

INLINE Standing standing_in(Order* order) {
  const Real own = order->own.value;
  const uint below = count_below(order->lookups, own, false);
  const uint tied = count_below(order->lookups, own, true) - below + !order->own.is_in_window;
  const Standing standing = {own == own ? below : NAN, tied};
  return standing;
}

INLINE void answer_plane(const Job* job, const Queries* queries, const Query* query, Order order,
                         bool has_one, int plane) {
  Statistic statistic = job->statistic;
  if (plane > 0) statistic.proportion = proportion_of(queries->proportions, plane);
  order.next_cursor = plane;
  Real results[MOST_RESULTS] = {NAN, NAN};
  if (has_one) estimate(&order, statistic, results);
  store_answer(job, queries, query, plane, results[0]);
  if (STATISTIC_KIND == MAD && queries->results > 1)
    store_answer(job, queries, query, 1, results[1]);
}

// `count` is the number of the window's values.
INLINE void answer(const Job* job, const Queries* queries, global const long* ranges,
                   const Query* query, Lookups* lookups, uint count) {
  const bool has_one = has_answer(job, queries, query, count);
  Order order = {lookups, count, job->statistic.omits_nan};
  if (STATISTIC_KIND == OWN_RANK) {
    order.own = own_sample(query->segment.input, job->input_rows.step, job->sliding, queries,
                           ranges, query->output);
  }
  if (STATISTIC_KIND == QUANTILE) {
    for (int plane = 0; plane < queries->planes; ++plane)
      answer_plane(job, queries, query, order, has_one, plane);
  } else {
    // Not a loop of one turn, which rusticl would drop.
    answer_plane(job, queries, query, order, has_one, 0);
  }
}

#endif
