// The steps of outliers before and after the search for hits. Medians, MADs, levels and thresholds
// are indexed by their row's number. An output that the caller doesn't want has no rows.
#include "outliers/ends.h"

INLINE bool is_hit(Key residual, Real center, Real limit) {
  return value_of(residual) - center > limit;
}

// The highest r that is no hit by `r - center > limit`, so that `r > threshold` finds exactly the
// same hits. `center + limit` is not that, since it rounds differently; but it is usually close.
INLINE Real threshold_of(Real center, Real limit) {
  Key low = keys_of(-INFINITY);  // Never a hit.
  Key high = keys_of(INFINITY);
  if (!is_hit(high, center, limit)) return INFINITY;
  const Key guess = clamp(keys_of(center + limit), low + 2, high - 2);
  if (!is_hit(guess - 2, center, limit)) low = guess - 2;
  if (is_hit(guess + 2, center, limit)) high = guess + 2;
  while (high - low > 1) {
    const Key middle = low + (high - low) / 2;
    if (is_hit(middle, center, limit)) {
      high = middle;
    } else {
      low = middle;
    }
  }
  return value_of(low);
}

// A work-item turns one row's `levels` from the MAD of its residuals, if it has that, into its
// noise level. It sets the thresholds, and copies out what the caller wants.
kernel WORK_GROUP(GROUP_SIZE) void set_thresholds(
    long rows, Test test, BUFFER(const Real, medians), BUFFER(Real, levels),
    BUFFER(const Real, step_levels), BUFFER(const Real, difference_mads), BUFFER(Real, above),
    BUFFER(Real, below), BUFFER(Real, centers), Rows center_rows, BUFFER(Real, scales),
    Rows scale_rows, BUFFER(Real, difference_scales), Rows difference_scale_rows) {
  APPLY_OFFSET(medians);
  APPLY_OFFSET(levels);
  APPLY_OFFSET(step_levels);
  APPLY_OFFSET(difference_mads);
  APPLY_OFFSET(above);
  APPLY_OFFSET(below);
  APPLY_OFFSET(centers);
  APPLY_OFFSET(scales);
  APPLY_OFFSET(difference_scales);
  const long row = get_global_id(0);
  if (row >= rows) return;
  Real difference_scale = 0;
  if (test.noise == NOISE_DIFFERENCE || difference_scale_rows.count > 0)
    difference_scale = unless_zero(DIFFERENCE_TO_SIGMA * difference_mads[row], step_levels[row]);
  if (test.noise == NOISE_DIFFERENCE) levels[row] = difference_scale;
  if (test.noise == NOISE_RESIDUAL)
    levels[row] = at_least(MAD_TO_SIGMA * levels[row], step_levels[row]);
  // With the noise of windows, only hits keep their residuals.
  const Real center = test.noise == NOISE_WINDOW ? 0 : medians[row];
  const Real limit = test.noise == NOISE_WINDOW ? 0 : limit_of(levels[row], test);
  above[row] = threshold_of(center, limit);
  below[row] = -threshold_of(-center, limit);
  if (center_rows.count > 0) centers[row_start(center_rows, row)] = center;
  if (scale_rows.count > 0) scales[row_start(scale_rows, row)] = levels[row];
  if (difference_scale_rows.count > 0)
    difference_scales[row_start(difference_scale_rows, row)] = difference_scale;
}

// Work-items take the listed hits in turn. They score them if the caller wants that, and turn a
// position among the residuals into one in the input. The list starts at hit number `listed`.
kernel WORK_GROUP(GROUP_SIZE) void finish_hits(
    Test test, BUFFER(long, hits), Rows hit_rows, BUFFER(const long, total), long listed,
    BUFFER(const Real, residuals), BUFFER(const Real, window_scales), Rows residual_rows,
    BUFFER(const Real, medians), BUFFER(const Real, levels), BUFFER(Real, scores), Rows score_rows,
    BUFFER(Real, deviations), Rows deviation_rows) {
  APPLY_OFFSET(hits);
  APPLY_OFFSET(total);
  APPLY_OFFSET(residuals);
  APPLY_OFFSET(window_scales);
  APPLY_OFFSET(medians);
  APPLY_OFFSET(levels);
  APPLY_OFFSET(scores);
  APPLY_OFFSET(deviations);
  const long count = min(*total - listed, hit_rows.count);
  for (long i = get_global_id(0); i < count; i += get_global_size(0)) {
    global long* hit = hits + row_start(hit_rows, i);
    const long row = hit[0];
    const long position = hit[hit_rows.step];
    const long own = row_start(residual_rows, row) + position * residual_rows.step;
    const bool by_window = test.noise == NOISE_WINDOW;
    const Real deviation = residuals[own] - (by_window ? 0 : medians[row]);
    const Real scale = by_window ? window_scales[own] : levels[row];
    if (score_rows.count > 0) scores[row_start(score_rows, i)] = deviation / scale;
    if (deviation_rows.count > 0) deviations[row_start(deviation_rows, i)] = deviation;
    hit[hit_rows.step] = position + test.first_sample;
  }
}
