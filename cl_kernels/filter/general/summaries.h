// What a minimum, a maximum or a plain mean needs to know of some samples, in each lane. Summaries
// are only ever joined, so a spike leaves no trace. SUMS says whether they serve a mean.
#ifndef FILTER_GENERAL_SUMMARIES_H
#define FILTER_GENERAL_SUMMARIES_H

#include "common/minima.h"
#include "common/statistic.h"
#include "filter/signal.h"

// Terms are added in runs, so that none of a scan's 512 is rounded more than 48 times.
#define RUN_TERMS 16

typedef struct {
  Reals count;
  Reals least;
#if SUMS
  Reals most;
  Reals sum;
#endif
} Summary;

INLINE Summary empty_summary(void) {
  Summary summary = {(Reals)0, (Reals)INFINITY};
#if SUMS
  summary.most = -INFINITY;
#endif
  return summary;
}

INLINE Summary joined(Summary a, Summary b) {
  a.count += b.count;
  a.least = MIN(a.least, b.least);
#if SUMS
  a.most = MAX(a.most, b.most);
  a.sum += b.sum;
#endif
  return a;
}

// A summary that grows, with a part of its sum held apart.
typedef struct {
  Summary summary;
  Reals apart;
} Scan;

INLINE Scan scan_from(Summary summary) {
  const Scan scan = {summary, (Reals)0};
  return scan;
}

INLINE Summary summary_of(Scan scan) {
#if SUMS
  scan.summary.sum += scan.apart;
#endif
  return scan.summary;
}

// A maximum is the minimum of the samples' negatives.
INLINE Real sign_for(Statistic statistic) {
  return (is_mean(statistic) ? statistic.first_rank : statistic.proportion) == 0 ? 1 : -1;
}

// `number` counts the samples, up or down.
INLINE void take_sample(Scan* scan, Reals sample, Real sign, uint number) {
  if (number % RUN_TERMS == 0) *scan = scan_from(summary_of(*scan));
  Summary* summary = &scan->summary;
  summary->count = sample == sample ? summary->count + 1 : summary->count;
#if SUMS
  summary->most = AT_LEAST(summary->most, sample);
  scan->apart = sample == sample ? scan->apart + sample * SAFE_SUM_SCALE : scan->apart;
#else
  sample *= sign;
#endif
  summary->least = AT_MOST(summary->least, sample);
}

// For thousands of summaries. Here what is held apart is what rounding took from the sum.
INLINE void take_summary(Scan* scan, Summary part) {
  const Summary before = scan->summary;
  scan->summary = joined(before, part);
#if SUMS
  const Reals added = scan->summary.sum - before.sum;
  scan->apart += (before.sum - (scan->summary.sum - added)) + (part.sum - added);
#endif
}

INLINE Reals statistic_of(Summary summary, Real sign) {
#if SUMS
  const Reals mean = summary.sum / (summary.count * SAFE_SUM_SCALE);
  const Reals raised = MAX(mean, summary.least);
  const Reals ends = summary.least + summary.most;
  // An infinity decides alone, and rounding must not take a mean past its values.
  return MAX(-summary.least, summary.most) == INFINITY ? ends : MIN(raised, summary.most);
#else
  return summary.least * sign;
#endif
}

#endif
