// Sigma clipping. In a sorted row, what a round leaves is a run of ranks. Nothing is ever
// subtracted from a sum, so a value that was dropped leaves no trace.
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

INLINE void sum_powers(Order* order, RankRun run, Frame frame, Estimate center, Estimate* sums) {
  SUM_OVER(order, run, (Reals)center, sums, 2, add_powers(terms, IN_FRAME(frame, value)));
}

// Few rounds reach the middle of a row, so that is summed once. Where a row's work-items must join
// their sums, the further joins would cost more than that saves.
#if SCANS_FROM_ENDS && !WALK_IS_ONE_BLOCK
#define HAS_MIDDLE(order) ((order)->length >= 48)
#else
#define HAS_MIDDLE(order) false
#endif

#define MARGIN_OF(count) (((count) >> 4) + 2)

typedef struct {
  RankRun run;
  Estimate center;
  Frame frame;
  Estimate sums[2];
} Middle;

INLINE void sum_middle(Order* order, RankRun all, Middle* middle) {
  const Rank margin = min(MARGIN_OF(all.end - all.begin), (all.end - all.begin) >> 1);
  const RankRun run = {all.begin + margin, all.end - margin};
  const Estimate size = AT_LEAST(-value_at(order, run.begin), value_at(order, run.end - 1));
  middle->run = run;
  middle->center = value_at(order, run.begin + ((run.end - run.begin - 1) >> 1));
  middle->frame = frame_about(middle->center, scale_of(size));
  sum_powers(order, run, middle->frame, middle->center, middle->sums);
}

// Moves the middle's sums to the frame, if the run holds all of it, and adds the rest of the run.
INLINE void sum_with_middle(Order* order, RankRun run, Frame frame, Estimate center,
                            const Middle* middle, Estimate* sums) {
  const RankRun inner = middle->run;
  const Truth holds = run.begin <= inner.begin && inner.begin < inner.end && inner.end <= run.end;
  const Estimate ratio = frame.scale * inverse_of(middle->frame.scale);
  const Estimate shift = IN_FRAME(frame, middle->center), distances = middle->sums[0] * ratio;
  const Estimate shifted = distances + shift * TO_ESTIMATE(inner.end - inner.begin);
  sums[0] = holds ? shifted : (Estimate)0;
  sums[1] = holds ? middle->sums[1] * ratio * ratio + shift * (distances + shifted) : (Estimate)0;
#ifdef LONGEST_ROW
  // These margins are so short that setting up two walks would take longer than they do.
  if (holds) {
#pragma unroll
    for (int step = 0; step < MARGIN_OF(LONGEST_ROW); ++step) {
      const Rank below = inner.begin - 1 - step, above = inner.end + step;
      if (below >= run.begin) add_powers(sums, IN_FRAME(frame, value_of_rank(order, below)));
      if (above < run.end) add_powers(sums, IN_FRAME(frame, value_of_rank(order, above)));
    }
    return;
  }
#endif
  RankRun side = {run.begin, holds ? inner.begin : run.end};
#pragma unroll 1
  for (int i = 0; i < 2; ++i) {
    Estimate own[2];
    sum_powers(order, side, frame, center, own);
    sums[0] += own[0], sums[1] += own[1];
    side.begin = holds ? inner.end : run.end, side.end = run.end;
  }
}

// Without `is_summed`, the mean and the standard deviation mean nothing.
INLINE void describe_run(Order* order, Survivors* kept, const Middle* middle, bool has_middle,
                         bool is_summed) {
  const RankRun run = kept->run;
  const Rank count = run.end - run.begin;
  kept->low = value_at(order, run.begin);
  kept->high = value_at(order, run.end - 1);
  kept->lower_middle = value_at(order, run.begin + ((count - 1) >> 1));
  kept->upper_middle = value_at(order, run.begin + (count >> 1));
  const Frame frame = frame_about(kept->lower_middle, scale_of(AT_LEAST(-kept->low, kept->high)));
  const RankRun summed = {run.begin, is_summed ? run.end : run.begin};
  Estimate sums[2];
  if (has_middle) {
    sum_with_middle(order, run, frame, kept->lower_middle, middle, sums);
  } else {
    sum_powers(order, summed, frame, kept->lower_middle, sums);
  }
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
  const bool has_middle = rounds_need_sums && HAS_MIDDLE(order);
  Middle middle;
  if (has_middle) sum_middle(order, finite, &middle);
  bool is_final = false;
  for (long round = 1;; ++round) {
    describe_run(order, kept, &middle, has_middle, is_final || rounds_need_sums);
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
