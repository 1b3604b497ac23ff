// Sigma clipping. In a sorted row, what a round leaves is a run of ranks. Each round sums that run
// anew, so a value that was dropped leaves no trace.
#ifndef ESTIMATORS_CLIP_H
#define ESTIMATORS_CLIP_H

#include "sorted/order.h"

// Its sums are not promised the same bits on all kernels.
#pragma OPENCL FP_CONTRACT ON

typedef struct {
  RankRun run;
  Estimate low, high;
  Estimate lower_middle, upper_middle;
  // The frame's center is the lower middle. The mean lies within one standard deviation of it, so
  // little cancels in the variance.
  Frame frame;
  Estimate mean, std;  // In the frame.
} Survivors;

INLINE void add_powers(Reals* terms, Reals distance) {
  terms[0] += distance;
  terms[1] += distance * distance;
}

// Without `is_summed`, the mean and the standard deviation mean nothing.
INLINE void describe_run(Order* order, Survivors* kept, bool is_summed) {
  const RankRun run = kept->run;
  const Rank count = run.end - run.begin;
  kept->low = value_at(order, run.begin);
  kept->high = value_at(order, run.end - 1);
  kept->lower_middle = value_at(order, run.begin + ((count - 1) >> 1));
  kept->upper_middle = value_at(order, run.begin + (count >> 1));
  const Frame frame = frame_about(kept->lower_middle, scale_of(AT_LEAST(-kept->low, kept->high)));
  const RankRun summed = {run.begin, is_summed ? run.end : run.begin};
  Estimate sums[2];
  SUM_OVER(order, summed, (Reals)kept->lower_middle, sums, 2,
           add_powers(terms, IN_FRAME(frame, value)));
  const Estimate share = 1 / TO_ESTIMATE(count);
  kept->frame = frame;
  kept->mean = sums[0] * share;
  const Estimate variance = sums[1] * share - kept->mean * kept->mean;
  kept->std = sqrt(AT_LEAST(variance, (Estimate)0));
}

// The values of the whole row within the bounds that a run sets. They are compared as distances,
// since bounds that were rounded to the values' own size would be far coarser.
INLINE RankRun within_bounds(Order* order, const Survivors* kept, Clipping clipping) {
  Frame frame = kept->frame;
  // A MAD doesn't grow with a spike, whose scale would make the other values vanish.
  if (clipping.by_mad)
    frame = frame_about(kept->lower_middle, AT_LEAST(frame.scale, (Estimate)0.25f));
  const Estimate median = IN_FRAME(frame, kept->upper_middle) * 0.5f;
  Estimate center = median, spread = kept->std;
  if (clipping.about_mean) center = kept->mean * (frame.scale * inverse_of(kept->frame.scale));
  if (clipping.by_mad)
    spread = real_of(clipping.mad_factor) * median_distance(order, kept->run, frame, median);
  const Truth is_empty = kept->run.begin == kept->run.end;
  const Estimate low = center - real_of(clipping.sigma_low) * spread;
  const Estimate high = center + real_of(clipping.sigma_high) * spread;
  const RankRun within = run_within(order, frame, is_empty ? (Estimate)-INFINITY : low,
                                    is_empty ? (Estimate)INFINITY : high);
  const RankRun own = {is_empty ? kept->run.begin : within.begin,
                       is_empty ? kept->run.end : within.end};
  return own;
}

INLINE RankRun common_to(RankRun a, RankRun b) {
  const Rank begin = max(a.begin, b.begin);
  const RankRun both = {begin, max(min(a.end, b.end), begin)};
  return both;
}

// A row that is done before its neighbours repeats its last round, with the same outcome.
INLINE void clip(Order* order, Clipping clipping, Survivors* kept) {
  const Frame plain = {(Estimate)1, (Estimate)0};
  const RankRun finite = run_within(order, plain, (Estimate)-REAL_MAX, (Estimate)REAL_MAX);
  const bool rounds_need_sums = clipping.about_mean || !clipping.by_mad;
  kept->run = finite;
  bool is_final = false;
  for (long round = 1;; ++round) {
    describe_run(order, kept, is_final || rounds_need_sums);
    if (is_final) break;
    const RankRun within = common_to(within_bounds(order, kept, clipping), finite);
    const RankRun left = common_to(within, kept->run);
    const Rank count = kept->run.end - kept->run.begin;
    const bool drops = any_row(order, left.end - left.begin != count);
    const bool brings_back = any_row(order, within.end - within.begin != count);
    if (rounds_need_sums && !drops && !brings_back) break;
    is_final = !drops || round == clipping.rounds;
    kept->run.begin = is_final ? within.begin : left.begin;
    kept->run.end = is_final ? within.end : left.end;
  }
}

#pragma OPENCL FP_CONTRACT OFF

#endif
