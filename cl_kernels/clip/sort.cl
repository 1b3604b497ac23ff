// clip: sorts each row in one of the ways of sorted/rows.h, clips it, and describes its survivors.
#include "sorted/rows.h"
// Written in the types above.
#include "clip/arguments.h"
#include "estimators/clip.h"

INLINE void find_rows(Rows* rows, const ResultRows* all, int result) {
  rows->dims = all->dims;
#pragma unroll
  for (int d = 0; d < MAX_BATCH_DIMS; ++d) {
    rows->sizes[d] = all->sizes[d];
    rows->strides[d] = all->strides[result * MAX_BATCH_DIMS + d];
  }
}

// For a result that is asked for. The others are null, with no offset.
#define STORE(type, output, result, values)           \
  if (output) {                                       \
    Rows own;                                         \
    find_rows(&own, &result_rows, result);            \
    STORE_RESULTS(type, &order, output, own, values); \
  }

kernel WORK_GROUP(GROUP_SIZE) void clip_rows(SOURCE_PARAMETERS, Clipping clipping,
                                             ResultRows result_rows, BUFFER(Real, means),
                                             BUFFER(Real, medians), BUFFER(Real, stds),
                                             BUFFER(long, counts), BUFFER(Real, lows),
                                             BUFFER(Real, highs)) {
  IN_GROUP Scratch scratch;
  if (rows.count == 0) return;
  const Source source = SOURCE_OF_PARAMETERS;
  APPLY_OFFSET(means);
  APPLY_OFFSET(medians);
  APPLY_OFFSET(stds);
  APPLY_OFFSET(counts);
  APPLY_OFFSET(lows);
  APPLY_OFFSET(highs);
  long turn = 0;
  do {
    Order order;
    order.omits_nan = true;
    sort_rows(&order, &source, &scratch, turn);
    Survivors kept;
    clip(&order, clipping, &kept);
    const Rank count = kept.run.end - kept.run.begin;
    const Estimate none = NAN, mean = value_from(kept.frame, kept.mean);
    const Estimate std = kept.std * inverse_of(kept.frame.scale);
    STORE(REAL, means, OF_MEAN, count > 0 ? BETWEEN_CUTS(mean, kept.low, kept.high) : none)
    STORE(REAL, medians, OF_MEDIAN,
          count > 0 ? INTERPOLATED(kept.lower_middle, kept.upper_middle, 0.5f) : none)
    STORE(REAL, stds, OF_STD, count > 0 ? AT_MOST(std, (Estimate)REAL_MAX) : none)
    STORE(long, counts, OF_COUNT, count)
    STORE(REAL, lows, OF_LOW, count > 0 ? kept.low : none)
    STORE(REAL, highs, OF_HIGH, count > 0 ? kept.high : none)
  } while (has_turn(&source, ++turn));
  CLOSING_BARRIER;
}
