// The small steps of outliers that no other operation does. Medians, MADs and thresholds are
// indexed by their row's number. Baselines, residuals and the MADs of windows all have
// `residual_rows`. An output that the caller doesn't want has no rows.
#include "common/keys.h"
#include "common/sweep.h"
#include "outliers/arguments.h"

// The standard deviation of normal noise whose MAD is 1, and of that whose differences have it.
#if REAL_BITS == 32
#define MAD_TO_SIGMA 1.4826f
#define DIFFERENCE_TO_SIGMA 1.0483565137871753f
#else
#define MAD_TO_SIGMA 1.4826
#define DIFFERENCE_TO_SIGMA 1.0483565137871753
#endif

INLINE Real scale_of(Real mad, Test test) {
  return (test.noise == NOISE_DIFFERENCE ? DIFFERENCE_TO_SIGMA : MAD_TO_SIGMA) * mad;
}

INLINE Real limit_of(Real scale, Test test) {
  return real_of(test.sigma_bits) *
         (test.sigma_shift == 0 ? scale : ldexp(scale, test.sigma_shift));
}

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

// Sets `results` to each swept sample, `shift` positions further on, less its baseline; or without
// baselines, less the sample before it.
kernel WORK_GROUP(GROUP_SIZE) void subtract(Sweep sweep, BUFFER(const Input, input),
                                            Rows input_rows, long shift,
                                            BUFFER(const Real, baselines), BUFFER(Real, results),
                                            Rows result_rows) {
  APPLY_OFFSET(input);
  APPLY_OFFSET(baselines);
  APPLY_OFFSET(results);
  FOR_EACH_SPOT(spot, sweep) {
    global const Input* const sample = input + offset_at(input_rows, spot, shift);
    const long own = offset_at(result_rows, spot, 0);
    results[own] = (Real)*sample - (baselines ? baselines[own] : (Real)sample[-input_rows.step]);
  }
}

// A work-item turns one row's median and MAD into its thresholds, and copies out what the caller
// wants of them.
kernel WORK_GROUP(GROUP_SIZE) void set_thresholds(
    long rows, Test test, BUFFER(const Real, medians), BUFFER(const Real, mads),
    BUFFER(const Real, difference_mads), BUFFER(Real, above), BUFFER(Real, below),
    BUFFER(Real, centers), Rows center_rows, BUFFER(Real, scales), Rows scale_rows,
    BUFFER(Real, difference_scales), Rows difference_scale_rows) {
  APPLY_OFFSET(medians);
  APPLY_OFFSET(mads);
  APPLY_OFFSET(difference_mads);
  APPLY_OFFSET(above);
  APPLY_OFFSET(below);
  APPLY_OFFSET(centers);
  APPLY_OFFSET(scales);
  APPLY_OFFSET(difference_scales);
  const long row = get_global_id(0);
  if (row >= rows) return;
  const Real center = medians[row];
  const Real scale = scale_of(mads[row], test);
  // With the noise of windows, only hits keep their residuals.
  const Real limit = test.noise == NOISE_WINDOW ? 0 : limit_of(scale, test);
  above[row] = threshold_of(center, limit);
  below[row] = -threshold_of(-center, limit);
  if (center_rows.count > 0) centers[row_start(center_rows, row)] = center;
  if (scale_rows.count > 0) scales[row_start(scale_rows, row)] = scale;
  if (difference_scale_rows.count > 0) {
    difference_scales[row_start(difference_scale_rows, row)] =
        DIFFERENCE_TO_SIGMA * difference_mads[row];
  }
}

// Tests each swept sample of the input, and writes the mask and the cleaned signal. With the noise
// of windows it also sets `residuals`, if there are any: to a hit's own, and else to NaN.
kernel WORK_GROUP(GROUP_SIZE) void mark_hits(Sweep sweep, Test test, BUFFER(const Input, input),
                                             Rows input_rows, BUFFER(const Real, baselines),
                                             BUFFER(Real, residuals),
                                             BUFFER(const Real, window_mads), Rows residual_rows,
                                             BUFFER(const Real, above), BUFFER(const Real, below),
                                             BUFFER(uchar, mask), Rows mask_rows,
                                             BUFFER(Real, cleaned), Rows cleaned_rows) {
  APPLY_OFFSET(input);
  APPLY_OFFSET(baselines);
  APPLY_OFFSET(residuals);
  APPLY_OFFSET(window_mads);
  APPLY_OFFSET(above);
  APPLY_OFFSET(below);
  APPLY_OFFSET(mask);
  APPLY_OFFSET(cleaned);
  FOR_EACH_SPOT(spot, sweep) {
    const Real sample = input[offset_at(input_rows, spot, 0)];
    const long own = offset_at(residual_rows, spot, -test.first_sample);
    int hit = 0;
    if ((ulong)(position_at(spot) - test.first_sample) < (ulong)residual_rows.length) {
      const bool by_window = test.noise == NOISE_WINDOW;
      const Real residual = by_window ? sample - baselines[own] : residuals[own];
      const Real upper =
          by_window ? limit_of(MAD_TO_SIGMA * window_mads[own], test) : above[row_at(spot)];
      const Real lower = by_window ? -upper : below[row_at(spot)];
      hit = ((test.side != SIDE_BELOW) & (residual > upper)) |
            ((test.side != SIDE_ABOVE) & (residual < lower));
      if (by_window && residuals) residuals[own] = hit ? residual : NAN;
    }
    if (mask_rows.count > 0) mask[offset_at(mask_rows, spot, 0)] = hit;
    if (cleaned_rows.count > 0)
      cleaned[offset_at(cleaned_rows, spot, 0)] = hit ? baselines[own] : sample;
  }
}

// Work-items take the listed hits in turn. They score them if the caller wants that, and turn a
// position among the residuals into one in the input. The list starts at hit number `listed`.
kernel WORK_GROUP(GROUP_SIZE) void finish_hits(
    Test test, BUFFER(long, hits), Rows hit_rows, BUFFER(const long, total), long listed,
    BUFFER(const Real, residuals), BUFFER(const Real, window_mads), Rows residual_rows,
    BUFFER(const Real, medians), BUFFER(const Real, mads), BUFFER(Real, scores), Rows score_rows,
    BUFFER(Real, deviations), Rows deviation_rows) {
  APPLY_OFFSET(hits);
  APPLY_OFFSET(total);
  APPLY_OFFSET(residuals);
  APPLY_OFFSET(window_mads);
  APPLY_OFFSET(medians);
  APPLY_OFFSET(mads);
  APPLY_OFFSET(scores);
  APPLY_OFFSET(deviations);
  const long count = min(*total - listed, hit_rows.count);
  for (long i = get_global_id(0); i < count; i += get_global_size(0)) {
    global long* hit = hits + row_start(hit_rows, i);
    const long row = hit[0];
    const long position = hit[hit_rows.step];
    const long own = row_start(residual_rows, row) + position * residual_rows.step;
    const Real deviation = residuals[own] - medians[row];
    const Real scale = scale_of(test.noise == NOISE_WINDOW ? window_mads[own] : mads[row], test);
    if (score_rows.count > 0) scores[row_start(score_rows, i)] = deviation / scale;
    if (deviation_rows.count > 0) deviations[row_start(deviation_rows, i)] = deviation;
    hit[hit_rows.step] = position + test.first_sample;
  }
}
