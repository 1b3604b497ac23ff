// Answers queries from a wavelet matrix, for a GPU. Define VALUE_OF_CODE(order, code) first.
#ifndef FILTER_GENERAL_WAVELET_QUERIES_H
#define FILTER_GENERAL_WAVELET_QUERIES_H

#include "filter/general/queries.h"
#include "filter/general/wavelet.h"

#define KIND(job) (job)->statistic.kind

typedef struct {
  Wavelet wavelet;
  WAVELET_SPACE const Key* sorted;  // Where codes are ranks.
  uint begin;                       // Of the window's values, after level 0.
  uint end;
  int run_start;
} Order;

INLINE Real value_at(Order* order, int cursor, int rank) {
  const Key code = descend(order->wavelet, order->begin, order->end, rank);
  return VALUE_OF_CODE(order, code);
}

INLINE Real value_after(Order* order, int cursor, int rank) {
  return value_at(order, cursor, rank + 1);
}

INLINE Sum kept_sum(Order* order, const Job* job, const Query* query, Cuts cuts, Scale* scale) {
  *scale = scale_around(cuts, job->sliding.window);
  return sum_of_kept(job, query, cuts, *scale);
}

#include "filter/general/answers.h"

// `items` work-items share the tile's queries, and take turns after MAD_QUERIES for a MAD, whose
// search starts from the last one's; else after each.
INLINE void answer_in_wavelet(const Job* job, const Queries* queries, global const long* ranges,
                              Tile tile, Numbers numbers, Wavelet wavelet,
                              WAVELET_SPACE const Key* sorted, long item, long items) {
  const int turn = KIND(job) == MAD ? MAD_QUERIES : 1;
  Order order = {wavelet, sorted, 0, 0, -1};
  Query query = {0};
  for (long first = numbers.first + item * turn; first < numbers.end; first += items * turn) {
    for (long number = first; number < min(first + turn, numbers.end); ++number) {
      if (!follow_query(job, queries, ranges, tile.first, number, &query)) continue;
      order.begin = zeros_before(wavelet.words, query.begin);
      order.end = zeros_before(wavelet.words, query.end);
      answer(job, queries, &query, &order, order.end - order.begin);
    }
  }
}

#endif
