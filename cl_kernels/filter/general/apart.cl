// Sorts each window on its own, for a CPU. That suits short ranges, and those that hardly overlap.
// A work-item works alone on `item_outputs` neighbouring outputs, with a window in each lane.
#define WORDS_SPACE private
#include "sorted/in_lanes.h"
// Written on the source above.
#include "estimators/estimate.h"
#include "filter/general/windows.h"

// The windows of one bundle.
typedef struct {
  long rows[LANES];     // Where each one's signal starts, in the input,
  long targets[LANES];  // and its result goes, in the output.
  long outputs[LANES];
  Window windows[LANES];
  Position longest;
  bool has_padding;
} Bundle;

// The output that is next, in the direction in which memory runs.
typedef struct {
  long row;
  long output;
  long input_start;
  long output_start;
} Next;

INLINE void go_to_row(Next* next, const Job* job, long row) {
  next->row = row;
  next->input_start = row_start(job->input_rows, row);
  next->output_start = row_start(job->output_rows, row);
}

INLINE void go_on(Next* next, const Job* job, bool is_interleaved) {
  if (is_interleaved) {
    const bool wraps = next->row + 1 == job->output_rows.count;
    next->output += wraps;
    go_to_row(next, job, wraps ? 0 : next->row + 1);
  } else if (++next->output == job->output_rows.length) {
    next->output = 0;
    go_to_row(next, job, next->row + 1);
  }
}

// Lanes past `count` repeat the last.
INLINE void take_windows(Bundle* bundle, const Job* job, Next* next, int count,
                         bool is_interleaved) {
  long longest = 0, least = 0, most = 0;
  for (int lane = 0; lane < LANES; ++lane) {
    const Window window = window_of(job, next->output);
    bundle->rows[lane] = next->input_start;
    bundle->targets[lane] = next->output_start + next->output * job->output_rows.step;
    bundle->outputs[lane] = next->output;
    bundle->windows[lane] = window;
    longest = max(longest, window.end - window.begin);
    least = min(least, window.begin);
    most = max(most, window.end);
    if (lane + 1 < count || count == LANES) go_on(next, job, is_interleaved);
  }
  bundle->longest = longest;
  bundle->has_padding = least < 0 || most > job->input_rows.length;
}

// Each lane gets as many samples as the longest window has, with NaN for those outside its own.
// Returns the windows' lengths.
INLINE Rank load_windows(Reals* values, const Job* job, const Bundle* bundle) {
  const long step = job->input_rows.step;
  const long last_start = bundle->has_padding ? LONG_MAX : job->input_rows.length - bundle->longest;
  long starts[LANES];
  LANES_OF(RANK) begins, ends;
  for (int lane = 0; lane < LANES; ++lane) {
    const long first = min(bundle->windows[lane].begin, last_start);
    starts[lane] = bundle->rows[lane] + first * step;
    begins.lane[lane] = bundle->windows[lane].begin - first;
    ends.lane[lane] = bundle->windows[lane].end - first;
  }
  if (!bundle->has_padding) {
    load_abreast((StoredReals*)values, job->input, starts, step, bundle->longest,
                 starts[LANES - 1] - starts[0]);
  }
  for (int lane = 0; bundle->has_padding && lane < LANES; ++lane) {
    for (Position i = 0; i < bundle->longest; ++i) {
      ((Real*)(values + i))[lane] = padded_sample(job->input + bundle->rows[lane], job->input_rows,
                                                  job->sliding, bundle->windows[lane].begin + i);
    }
  }
  const Rank lengths = ends.all - begins.all;
  if (!any_lane(lengths != bundle->longest)) return lengths;
  for (Position i = 0; i < bundle->longest; ++i)
    values[i] = i >= begins.all && i < ends.all ? values[i] : (Reals)NAN;
  return lengths;
}

kernel void sort_windows(JOB_PARAMETERS, long item_outputs, int is_interleaved) {
  const long first = get_global_id(0) * item_outputs;
  const long end = min(first + item_outputs, output_rows.count * output_rows.length);
  if (first >= end) return;
  const Job job = JOB_OF_PARAMETERS;
  LARGE_ARRAY(Reals, values, WIDEST_WINDOW_APART);
  Next next;
  next.output = is_interleaved ? first / output_rows.count : first % output_rows.length;
  go_to_row(&next, &job, is_interleaved ? first % output_rows.count : first / output_rows.length);
  for (long number = first; number < end; number += LANES) {
    const int count = min(end - number, (long)LANES);
    Bundle bundle;
    take_windows(&bundle, &job, &next, count, is_interleaved);
    const Rank lengths = load_windows(values, &job, &bundle);
    Order order = {values, bundle.longest, .omits_nan = statistic.omits_nan};
    Rank counts;
    sort_values(values, order.length, &counts);
    apply_nan_rule(&order, counts >= (RANK)statistic.least_count ? counts : (Rank)0, lengths);
    for (int plane = 0; plane < queries.planes; ++plane) {
      Statistic own = statistic;
      own.proportion = queries.proportions[plane];
      Estimate results[MOST_RESULTS];
      estimate(&order, own, results);
      const LANES_OF(REAL) each = {results[0]};
      for (int lane = 0; lane < count; ++lane) {
        output[bundle.targets[lane] + plane * queries.plane_stride] = final_value(
            each.lane[lane], input + bundle.rows[lane], input_rows, sliding, bundle.outputs[lane]);
      }
    }
  }
}
