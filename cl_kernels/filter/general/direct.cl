// Goes through all the samples of each window, for the estimators that ask for sums or counts. The
// medians and the MADs that they start from are there already. A work-item takes `segment` outputs
// of one signal. On a CPU it has neighbouring outputs in its lanes, and shows each sample to them
// all.
#if LANES > 1
#define ESTIMATES_IN_LANES
#endif
#include "common/group.h"
#include "estimators/biweight.h"
#include "estimators/own_rank.h"
#include "filter/general/own_sample.h"
#include "filter/general/windows.h"

// Its positions count from the start of the first window. The values are in no order.
struct Order {
  const Job* job;
  global const Input* row;
  long origin;
  Walk walk;
  RankRun windows;
  Estimate median;
  Estimate mad;
  Estimate own;
  Estimate own_outside;  // 1 where the window doesn't hold it.
};

INLINE RankRun all_values(const Order* order) { return order->windows; }

INLINE Walk walk_over(const Order* order, RankRun run) { return order->walk; }

INLINE Reals values_on(const Order* order, RankRun run, Position place, bool is_in_core,
                       Reals otherwise) {
  if (is_in_core) return (Real)order->row[(order->origin + place) * order->job->input_rows.step];
  const Reals sample =
      padded_sample(order->row, order->job->input_rows, order->job->sliding, order->origin + place);
  return LANES == 1 ? sample : place >= run.begin && place < run.end ? sample : otherwise;
}

INLINE Estimate joined(Order* order, Reals part, bool takes_least) { return part; }
INLINE bool any_row(Order* order, Truth truth) { return any_lane(truth); }
INLINE Estimate median_in(Order* order) { return order->median; }
INLINE Estimate median_deviation_in(Order* order, Estimate median) { return order->mad; }

enum { COUNT_BELOW, COUNT_TIED, COUNT_ALL, COUNTS };

INLINE void add_counts(Reals* counts, Reals value, Reals own) {
  counts[COUNT_BELOW] = value < own ? counts[COUNT_BELOW] + 1 : counts[COUNT_BELOW];
  counts[COUNT_TIED] = value == own ? counts[COUNT_TIED] + 1 : counts[COUNT_TIED];
  counts[COUNT_ALL] = value == value ? counts[COUNT_ALL] + 1 : counts[COUNT_ALL];
}

INLINE Standing standing_in(Order* order) {
  const Statistic statistic = order->job->statistic;
  Estimate counts[COUNTS];
  SUM_OVER(order, order->windows, (Reals)NAN, counts, COUNTS, add_counts(terms, value, order->own));
  const Estimate least = (Real)statistic.least_count;
  const Estimate length = TO_ESTIMATE(order->windows.end - order->windows.begin);
  const Estimate needed = statistic.omits_nan ? least : AT_LEAST(length, least);
  const Standing standing = {
      counts[COUNT_ALL] >= needed && order->own == order->own ? counts[COUNT_BELOW] : (Estimate)NAN,
      counts[COUNT_TIED] + order->own_outside};
  return standing;
}

// Takes the outputs from `first` on whose windows touch the first's, and says how many those are.
INLINE int take_windows(Order* order, long first, long end) {
  const Window leader = window_of(order->job, first);
  LANES_OF(RANK) begins = {(Rank)0}, ends = {(Rank)0};
  int count = 0;
  for (; count < min(end - first, (long)LANES); ++count) {
    const Window window = window_of(order->job, first + count);
    if (window.begin > leader.end) break;
    begins.lane[count] = window.begin - leader.begin;
    ends.lane[count] = window.end - leader.begin;
  }
  const long inside_end = min(leader.end, order->job->input_rows.length) - leader.begin;
  const Walk walk = {0, ends.lane[count - 1], max((long)begins.lane[count - 1], -leader.begin),
                     inside_end};
  order->walk = walk;
  order->origin = leader.begin;
  order->windows.begin = begins.all;
  order->windows.end = ends.all;
  return count;
}

// `spreads` has the MADs, and so many values further the medians.
kernel WORK_GROUP(GROUP_SIZE) void go_through_windows(JOB_PARAMETERS, long segment,
                                                      int is_interleaved,
                                                      BUFFER(const Real, spreads), Rows spread_rows,
                                                      long to_medians) {
  if (output_rows.count == 0) return;
  const long item = get_global_id(0), segments = (output_rows.length + segment - 1) / segment;
  if (item >= segments * output_rows.count) return;
  const Job job = JOB_OF_PARAMETERS;
  APPLY_OFFSET(spreads);
  const long row = is_interleaved ? item % output_rows.count : item / segments;
  const long begin = (is_interleaved ? item / output_rows.count : item % segments) * segment;
  const long end = min(begin + segment, output_rows.length);
  global const Real* const mads = spreads + row_start(spread_rows, row);
  global Real* const results_of_row = output + row_start(output_rows, row);
  Order order = {&job, input + row_start(input_rows, row)};
  for (long first = begin; first < end;) {
    const int count = take_windows(&order, first, end);
    LANES_OF(REAL) median = {(Reals)0}, mad = {(Reals)0}, own = {(Reals)0}, outside = {(Reals)0};
    for (int lane = 0; lane < count; ++lane) {
      if (STATISTIC_KIND == OWN_RANK) {
        const OwnSample sample =
            own_sample(order.row, input_rows.step, sliding, &job.queries, ranges, first + lane);
        own.lane[lane] = sample.value;
        outside.lane[lane] = !sample.is_in_window;
      } else {
        mad.lane[lane] = mads[(first + lane) * spread_rows.step];
        median.lane[lane] = mads[(first + lane) * spread_rows.step + to_medians];
      }
    }
    order.median = median.all, order.mad = mad.all;
    order.own = own.all, order.own_outside = outside.all;
    LANES_OF(REAL) results;
    if (STATISTIC_KIND == OWN_RANK) estimate_own_rank(&order, statistic, &results.all);
    if (STATISTIC_KIND == BIWEIGHT) estimate_biweight(&order, statistic, &results.all);
    for (int lane = 0; lane < count; ++lane, ++first) {
      results_of_row[first * output_rows.step] =
          final_value(results.lane[lane], order.row, input_rows, sliding, first);
    }
  }
}
