// For signals much shorter than the window, which then holds each sample many times. Instead of
// padding a signal, this orders it once, and weighs each sample by how often a window holds it.
// A work-item orders one sample, and later makes one output. The fill value is one more sample.
#include "filter/general/cuts.h"

INLINE Real sample_or_fill(global const Input* signal, Rows rows, Sliding sliding, int index) {
  return index < rows.length ? (Real)signal[index * rows.step] : fill_value(sliding);
}

// Lists each signal's positions in the order of their samples, with the NaNs last.
kernel WORK_GROUP(GROUP_SIZE) void order_samples(BUFFER(const Input, input), Rows rows,
                                                 Sliding sliding, BUFFER(ushort, order)) {
  APPLY_OFFSET(input);
  APPLY_OFFSET(order);
  const int count = rows.length + 1;
  const long row = get_global_id(0) / count;
  const int own = get_global_id(0) % count;
  if (row >= rows.count) return;
  global const Input* signal = input + row_start(rows, row);
  const Key own_key = key_of(sample_or_fill(signal, rows, sliding, own));
  int rank = 0;
  for (int index = 0; index < count; ++index) {
    const Key key = key_of(sample_or_fill(signal, rows, sliding, index));
    rank += key < own_key || (key == own_key && index < own);
  }
  order[row * count + rank] = own;
}

// Where one window lies on a padded signal.
typedef struct {
  int edge;
  int length;
  int begin;
  int end;
  // For an edge that repeats: the window is whole periods, and then `rest` samples from `phase` on.
  int period;
  int periods;
  int phase;
  int rest;
} PaddedWindow;

INLINE PaddedWindow padded_window(Sliding sliding, int length, int output) {
  const int window = sliding.window;
  const int begin = output - sliding.lead;
  const int skipped = sliding.edge == EDGE_MIRROR ? 1 : 0;
  const int period = sliding.edge == EDGE_WRAP ? length : max(2 * (length - skipped), 1);
  const PaddedWindow padded = {sliding.edge,
                               length,
                               begin,
                               begin + window,
                               period,
                               window / period,
                               (begin % period + period) % period,
                               window % period};
  return padded;
}

INLINE int times_at_phase(PaddedWindow padded, int phase) {
  const int distance = phase - padded.phase + (phase < padded.phase ? padded.period : 0);
  return padded.periods + (distance < padded.rest);
}

INLINE int times_held(PaddedWindow padded, int index) {
  const int left = max(-padded.begin, 0);
  const int right = max(padded.end - padded.length, 0);
  const int last = padded.length - 1;
  if (index > last) return padded.edge == EDGE_CONSTANT ? left + right : 0;
  const int inside = padded.begin <= index && index < padded.end;
  if (padded.edge >= EDGE_CONSTANT) return inside;
  if (padded.edge == EDGE_NEAREST) return inside + (index == 0) * left + (index == last) * right;
  const int forwards = times_at_phase(padded, index);
  if (padded.edge == EDGE_REFLECT)
    return forwards + times_at_phase(padded, padded.period - 1 - index);
  const bool comes_back = padded.edge == EDGE_MIRROR && 0 < index && index < last;
  return forwards + (comes_back ? times_at_phase(padded, padded.period - index) : 0);
}

kernel WORK_GROUP(GROUP_SIZE) void weigh_samples(BUFFER(const Input, input), Rows rows,
                                                 BUFFER(Real, output), Rows output_rows,
                                                 Sliding sliding, Statistic statistic,
                                                 BUFFER(const ushort, order)) {
  if (output_rows.count == 0) return;
  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  APPLY_OFFSET(order);
  const int length = rows.length;
  const long row = get_global_id(0) / output_rows.length;
  const int own = get_global_id(0) % output_rows.length;
  if (row >= rows.count) return;
  global const Input* signal = input + row_start(rows, row);
  order += row * (length + 1);
  const PaddedWindow padded = padded_window(sliding, length, own);

  int nans = 0;
  int numbers = length + 1;
  while (numbers > 0 && isnan(sample_or_fill(signal, rows, sliding, order[numbers - 1]))) {
    nans += times_held(padded, order[--numbers]);
  }
  const int inside = min(padded.end, length) - max(padded.begin, 0);
  const int count = (sliding.edge == EDGE_SHRINK ? inside : (int)sliding.window) - nans;
  const Ranks ranks = ranks_of(statistic, count);
  const int low = ranks.low, high = ranks.high;

  Cuts cuts = {0};
  Real sum = 0, lost = 0;
  for (int place = 0, below = 0; place < numbers && below <= high; ++place) {
    const int times = times_held(padded, order[place]);
    const int kept = min(below + times, high + 1) - max(below, low);
    if (kept > 0) {
      cuts.high = sample_or_fill(signal, rows, sliding, order[place]);
      if (below <= low) cuts.low = cuts.high;
      // Kahan's summation.
      const Real term = cuts.high * SAFE_SUM_SCALE * kept - lost;
      const Real next = sum + term;
      lost = next - sum - term;
      sum = next;
    }
    below += times;
  }
  const Real result = is_mean(statistic)
                          ? window_result(sum / ((high - low + 1) * SAFE_SUM_SCALE), cuts)
                          : window_quantile(cuts, weight_of(ranks));
  const bool has_result = count >= statistic.least_count && (nans == 0 || statistic.omits_nan);
  output[row_start(output_rows, row) + own * output_rows.step] =
      final_value(has_result ? result : NAN, signal, rows, sliding, own);
}
