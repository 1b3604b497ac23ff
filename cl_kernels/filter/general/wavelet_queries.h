// Answers queries from a wavelet matrix, for a GPU. The kernel has the value_of_code that suits it.
#ifndef FILTER_GENERAL_WAVELET_QUERIES_H
#define FILTER_GENERAL_WAVELET_QUERIES_H

#include "filter/general/answers.h"
#include "filter/general/kept_sum.h"
#include "filter/general/mad_by_descents.h"

struct Lookups {
  Wavelet wavelet;
  Interval window;
  const Job* job;
  const Query* query;
};

INLINE Wavelet wavelet_of(const Lookups* lookups) { return lookups->wavelet; }
INLINE Interval window_of(const Lookups* lookups) { return lookups->window; }

INLINE Real value_at(Lookups* lookups, int cursor, int rank) {
  return value_of_code(lookups->wavelet, descend(lookups->wavelet, lookups->window, rank));
}

INLINE Real value_after(Lookups* lookups, int cursor, int rank) {
  return value_at(lookups, cursor, rank + 1);
}

INLINE uint trimmed_count(Lookups* lookups, Statistic mean, uint count) {
  return ranks_by_proportion(mean, count).low;
}

INLINE uint count_below(Lookups* lookups, Real value, bool with_ties) {
  const Wavelet wavelet = lookups->wavelet;
  Interval node = lookups->window;
  Key code = 0;
  uint below = 0;
  // Unrolled, it takes PoCL minutes to compile.
#pragma unroll 1
  for (int depth = 1; depth < wavelet.levels; ++depth) {
    const Halves halves = halves_of(wavelet, depth, node);
    const Key upper = code + codes_in_half(wavelet, depth);
    const bool is_one = IS_BELOW(value_of_code(wavelet, upper), value, with_ties);
    below += is_one ? length_of(halves.zeros) : 0;
    node.begin = is_one ? halves.ones.begin : halves.zeros.begin;
    node.end = is_one ? halves.ones.end : halves.zeros.end;
    code = is_one ? upper : code;
  }
  return below + (IS_BELOW(value_of_code(wavelet, code), value, with_ties) ? length_of(node) : 0);
}

// From all the range's samples. Longer ranges go by steps.h.
INLINE Real kept_mean(Lookups* lookups, Cuts cuts, uint kept) {
  const Job* const job = lookups->job;
  const Query* const query = lookups->query;
  const Scale scale = scale_for(exponent_of(larger_magnitude(cuts)), job->sliding.window);
  const Bounds bounds = {cuts.low, cuts.high};
  Sum sum = 0;
  for (uint i = query->begin; i < query->end; ++i) {
    const Real sample =
        query->segment.input[(query->segment.first_output + i) * job->input_rows.step];
    sum += clamped_term(sample, bounds, scale);
  }
  sum -= trimmed_terms(bounds, cuts.low_rank, cuts.low_rank, scale);
  return clamped(mean_of(sum, kept, scale), cuts.low, cuts.high);
}

// `items` work-items share the tile's queries.
INLINE void answer_in_wavelet(const Job* job, const Queries* queries, global const long* ranges,
                              Tile tile, Numbers numbers, Wavelet wavelet, long item, long items) {
  Query query = {0};
  for (long number = numbers.first + item; number < numbers.end; number += items) {
    if (!follow_query(job, queries, ranges, tile.first, number, &query)) continue;
    Lookups lookups = {wavelet, values_among(wavelet, query.begin, query.end), job, &query};
    answer(job, queries, ranges, &query, &lookups, length_of(lookups.window));
  }
}

#endif
