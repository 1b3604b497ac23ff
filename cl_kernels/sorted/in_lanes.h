// A row in each lane of an array of vectors, sorted by a CPU's work-item. Its parameter is the
// macro WORDS_SPACE, where that array lies.
#ifndef SORTED_IN_LANES_H
#define SORTED_IN_LANES_H

#define ESTIMATES_IN_LANES
#include "common/lane_rows.h"
#include "common/minima.h"

#define LANE_WORDS Reals
#define HELD_LOG2 (LANES * REAL_BITS > NATIVE_VECTOR_BITS ? 3 : 4)
#include "common/lane_bitonic.h"

typedef WORDS_SPACE const Reals* Values;
#define SCANS_FROM_ENDS 1
#include "sorted/order.h"

// To this length, passing over all vectors is faster than picking from each lane.
#define LONGEST_PASSED_ROW 24

INLINE void order_words(Reals* low, Reals* high) {
  const Reals a = *low, b = *high;
  *low = MIN(a, b);
#if NATIVE_VECTOR_BITS == 512
  // One instruction there, which more pipes take than a maximum.
  *high = JOIN(as_, IN_LANES(REAL))(JOIN(as_, IN_LANES(KEY))(a) ^ JOIN(as_, IN_LANES(KEY))(b) ^
                                    JOIN(as_, IN_LANES(KEY))(*low));
#else
  *high = MAX(a, b);
#endif
}

// The array has room for padded_length(length). `counts` gets how many values are not NaN.
NOINLINE void sort_values(WORDS_SPACE Reals* values, Position length, Rank* counts) {
  Rank numbers = 0;
  for (Position i = 0; i < length; ++i) {
    const Reals value = values[i];
    numbers = value == value ? numbers + 1 : numbers;
    values[i] = MIN(value, (Reals)INFINITY);
  }
  *counts = numbers;
  sort_in_lanes(values, length, (Reals)INFINITY);
}

INLINE Estimate value_of_rank(const Order* order, Position rank) { return order->values[rank]; }

INLINE Estimate values_of_ranks(const Order* order, Rank ranks) {
  if (order->length <= LONGEST_PASSED_ROW) {
    Reals values = order->values[0];
    for (Position rank = 1; rank < order->length; ++rank)
      values = ranks == rank ? order->values[rank] : values;
    return values;
  }
  const LANES_OF(RANK) places = {ranks * LANES};
  LANES_OF(REAL) values;
#pragma unroll
  for (int lane = 0; lane < LANES; ++lane)
    values.lane[lane] = ((WORDS_SPACE const Real*)order->values)[places.lane[lane] + lane];
  return values.all;
}

INLINE Walk walk_over(const Order* order, RankRun run) {
  Walk walk = {0, largest_lane(run.begin < run.end ? run.end : (Rank)0)};
  if (walk.end > SUMMED_BLOCK)
    walk.begin = -largest_lane(run.begin < run.end ? -run.begin : (Rank)-walk.end);
  if (walk.end - walk.begin > 2 * SUMMED_BLOCK) {
    walk.core_begin = largest_lane(run.begin);
    walk.core_end = -largest_lane(-run.end);
  }
  return walk;
}

INLINE Reals values_on(const Order* order, RankRun run, Position place, bool is_in_core,
                       Reals otherwise) {
  if (is_in_core) return order->values[place];
  return place >= run.begin && place < run.end ? order->values[place] : otherwise;
}

INLINE Estimate joined(Order* order, Reals part, bool takes_least) { return part; }
INLINE bool any_row(Order* order, Truth truth) { return any_lane(truth); }

#endif
