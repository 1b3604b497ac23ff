// Answers queries from a wavelet matrix, for a GPU. Define VALUE_OF_CODE(order, code) first; it
// gives infinity for the codes past that of infinity.
#ifndef FILTER_GENERAL_WAVELET_QUERIES_H
#define FILTER_GENERAL_WAVELET_QUERIES_H

#include "filter/general/queries.h"
#include "filter/general/wavelet.h"

typedef struct {
  Wavelet wavelet;
  WAVELET_SPACE const Key* values;  // Where codes are ranks: the bits of each.
  Interval window;
} Order;

INLINE Real value_at(Order* order, int cursor, int rank) {
  const Key code = descend(order->wavelet, order->window, rank);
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
#include "filter/general/mad_by_descents.h"

// `items` work-items share the tile's queries.
INLINE void answer_in_wavelet(const Job* job, const Queries* queries, global const long* ranges,
                              Tile tile, Numbers numbers, Wavelet wavelet,
                              WAVELET_SPACE const Key* values, long item, long items) {
  Query query = {0};
  for (long number = numbers.first + item; number < numbers.end; number += items) {
    if (!follow_query(job, queries, ranges, tile.first, number, &query)) continue;
    Order order = {wavelet, values, values_among(wavelet, query.begin, query.end)};
    answer(job, queries, &query, &order, length_of(order.window));
  }
}

#endif
