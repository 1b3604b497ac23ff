// Answers queries from a wavelet matrix, for a GPU. Define VALUE_OF_CODE(order, code) first; it
// gives infinity for the codes past that of infinity.
#ifndef FILTER_GENERAL_WAVELET_QUERIES_H
#define FILTER_GENERAL_WAVELET_QUERIES_H

#include "filter/general/means.h"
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

INLINE uint trimmed_count(Order* order, Statistic statistic, uint count) {
  return ranks_by_proportion(statistic, count).low;
}

// From all the range's samples.
INLINE Real kept_mean(Order* order, const Job* job, const Query* query, Cuts cuts, uint kept) {
  const Scale scale = scale_for(exponent_of(larger_magnitude(cuts)), job->sliding.window);
  Sum sum = 0;
  for (uint i = query->begin; i < query->end; ++i) {
    const Real sample =
        query->stretch.input[(query->stretch.first_output + i) * job->input_rows.step];
    sum += clamped_term(sample, cuts.low, cuts.high, scale);
  }
  sum -=
      trimmed_terms(cuts.low, cuts.low_rank, cuts.high, trimmed_above(job->statistic, cuts), scale);
  return clamped(mean_of(sum, kept, scale), cuts.low, cuts.high);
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
