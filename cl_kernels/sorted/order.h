// The source of order of a row that is sorted. A header beside this one holds the row, and defines
// Values before it includes this. Infinities stand for the NaNs, after all values.
#ifndef SORTED_ORDER_H
#define SORTED_ORDER_H

#define HAS_SUMS
#include "estimators/sums.h"

struct Order {
  Values values;
  Position length;
  Rank count;  // Of the values; 0 where a NaN makes the result NaN.
  bool omits_nan;
  long row;  // The first lane's,
  int rows;  // and how many lanes' results this work-item stores.
};

// Of a rank that is 0, or under the length.
INLINE Estimate value_of_rank(const Order* order, Position rank);

#ifdef ESTIMATES_IN_LANES
INLINE Estimate values_of_ranks(const Order* order, Rank ranks);

INLINE Position largest_lane(Rank ranks) {
  const LANES_OF(RANK) each = {ranks};
  RANK largest = each.lane[0];
#pragma unroll
  for (int lane = 1; lane < LANES; ++lane) largest = max(largest, each.lane[lane]);
  return largest;
}
#else
#define values_of_ranks value_of_rank
#define largest_lane(rank) (rank)
#endif

// A rank past either end of the row gives that end's value.
INLINE Estimate value_at(const Order* order, Rank rank) {
  return values_of_ranks(order, max(min(rank, (Rank)(order->length - 1)), (Rank)0));
}

// `count` values of the row are not NaN, and it has `length` with those.
INLINE void apply_nan_rule(Order* order, Rank count, Rank length) {
  order->count = order->omits_nan ? count : count == length ? count : (Rank)0;
}

INLINE RankRun all_values(const Order* order) {
  const RankRun all = {(Rank)0, order->count};
  return all;
}

// The first stride of a search among so many places.
INLINE Position top_stride(Position places) {
  return places == 0 ? 0 : (Position)1 << (8 * sizeof(Position) - 1 - clz(places));
}

// The values whose distances lie from `low` to `high`. Few lie outside, so in a short row, or in
// lanes, counting those is faster than a search.
#if SCANS_FROM_ENDS
INLINE RankRun run_within(const Order* order, Frame frame, Estimate low, Estimate high) {
  RankRun run = {(Rank)0, (Rank)order->length};
  for (Position rank = 0; rank < order->length; ++rank) {
    const Truth is_outside = IN_FRAME(frame, value_of_rank(order, rank)) < low;
    if (!any_lane(is_outside)) break;
    run.begin = is_outside ? run.begin + 1 : run.begin;
  }
  for (Position rank = order->length - 1; rank >= 0; --rank) {
    const Truth is_outside = IN_FRAME(frame, value_of_rank(order, rank)) > high;
    if (!any_lane(is_outside)) break;
    run.end = is_outside ? run.end - 1 : run.end;
  }
  return run;
}
#else
INLINE RankRun run_within(const Order* order, Frame frame, Estimate low, Estimate high) {
  RankRun run = {0, 0};
  for (Position stride = top_stride(order->length); stride > 0; stride /= 2) {
    const Rank begin = min(run.begin + stride, order->length);
    const Rank end = min(run.end + stride, order->length);
    run.begin = IN_FRAME(frame, value_of_rank(order, begin - 1)) < low ? begin : run.begin;
    run.end = IN_FRAME(frame, value_of_rank(order, end - 1)) > high ? run.end : end;
  }
  return run;
}
#endif

// How far a run's values lie from `median`, at the median. The nearer half of them are neighbours,
// so it searches for where those begin.
INLINE Estimate median_distance(const Order* order, RankRun run, Frame frame, Estimate median) {
#define ABOVE(rank) (IN_FRAME(frame, value_at(order, rank)) - median)
  const Rank count = run.end - run.begin, further = (count - 1) >> 1;
  Rank first = run.begin;
  for (Position stride = top_stride(order->length / 2); stride > 0; stride /= 2) {
    const Rank next = first + stride;
    const Truth is_nearer = -ABOVE(next - 1) > ABOVE(next + further);
    first = is_nearer && next + further < run.end ? next : first;
  }
  const Rank last = first + further;
  const Estimate below = -ABOVE(first), above = ABOVE(last);
  const Estimate next_below = first > run.begin ? -ABOVE(first - 1) : (Estimate)INFINITY;
  const Estimate next_above = last + 1 < run.end ? ABOVE(last + 1) : (Estimate)INFINITY;
  const Estimate inner = AT_LEAST(below, above), outer = AT_MOST(next_below, next_above);
  return (count & 1) == 1 ? inner : INTERPOLATED(inner, outer, 0.5f);
#undef ABOVE
}

typedef struct {
  RankRun run;
  Estimate low, high;
  Estimate weight;  // Of the higher in a quantile.
#if WIDE_OUTPUT
  Rank fraction[2];  // That weight exactly, in two halves.
#endif
} KeptRun;

// Lanes tend to have equal counts, and those share their ranks.
INLINE void find_kept(const Order* order, Statistic statistic, KeptRun* kept) {
  kept->run.begin = kept->run.end = 0;
  kept->low = kept->high = NAN;
  kept->weight = 0;
#if WIDE_OUTPUT
  kept->fraction[0] = kept->fraction[1] = 0;
#endif
  Rank left = order->count;
  for (Position count = largest_lane(left); count > 0; count = largest_lane(left)) {
    const Ranks ranks = ranks_by_proportion(statistic, count);
    const Truth has_count = left == count;
    kept->run.begin = has_count ? (Rank)(Position)ranks.low : kept->run.begin;
    kept->run.end = has_count ? (Rank)((Position)ranks.high + 1) : kept->run.end;
    kept->low = has_count ? value_of_rank(order, ranks.low) : kept->low;
    kept->high = has_count ? value_of_rank(order, ranks.high) : kept->high;
    kept->weight = has_count ? (Estimate)weight_of(ranks) : kept->weight;
#if WIDE_OUTPUT
    kept->fraction[0] = has_count ? (Rank)(int)(ranks.fraction >> 32) : kept->fraction[0];
    kept->fraction[1] = has_count ? (Rank)(int)ranks.fraction : kept->fraction[1];
#endif
    left = has_count ? (Rank)0 : left;
  }
}

INLINE Estimate quantile_of(const KeptRun* kept) {
  return kept->low == kept->high ? kept->low : INTERPOLATED(kept->low, kept->high, kept->weight);
}

INLINE Estimate quantile_in(Order* order, ulong proportion, int method) {
  const Statistic quantile = {.proportion = proportion, .kind = QUANTILE, .method = method};
  KeptRun kept;
  find_kept(order, quantile, &kept);
  return quantile_of(&kept);
}

INLINE Estimate median_in(Order* order) {
  const Estimate low = value_at(order, (order->count - 1) >> 1);
  const Estimate high = value_at(order, order->count >> 1);
  return order->count > 0 ? INTERPOLATED(low, high, 0.5f) : (Estimate)NAN;
}

INLINE Estimate trimmed_mean_in(Order* order, ulong proportion) {
  const Statistic trimmed = {.proportion = proportion, .kind = TRIMMED_MEAN};
  KeptRun kept;
  find_kept(order, trimmed, &kept);
  const Frame frame = frame_about((Estimate)0, scale_of(AT_LEAST(-kept.low, kept.high)));
  Estimate sum;
  SUM_OVER(order, kept.run, (Reals)0, &sum, 1, terms[0] += value * frame.scale);
  const Estimate mean = value_from(frame, sum / TO_ESTIMATE(kept.run.end - kept.run.begin));
  return BETWEEN_CUTS(mean, kept.low, kept.high);
}

INLINE Estimate median_deviation_in(Order* order, Estimate median) {
  const Frame frame = {(Estimate)1, median};
  const Estimate mad = median_distance(order, all_values(order), frame, (Estimate)0);
  const Estimate least = value_of_rank(order, 0), greatest = value_at(order, order->count - 1);
  return MAD_ABOUT(Estimate, median, mad, least, greatest, order->omits_nan);
}

#endif
