// The two small steps of outliers that no other operation does. Medians, MADs and thresholds are
// indexed by their row's number. An output that the caller doesn't want has no rows.
#include "common/keys.h"

// The standard deviation of normal noise whose MAD is 1.
#if REAL_BITS == 32
#define MAD_TO_SIGMA 1.4826f
#else
#define MAD_TO_SIGMA 1.4826
#endif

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

// A work-item turns one row's median and MAD into its thresholds, and copies out m and s if the
// caller wants them. A sigma beyond the range of Real comes with a power of two apart.
kernel WORK_GROUP(GROUP_SIZE) void set_thresholds(long rows, Real sigma, int sigma_shift,
                                                  BUFFER(const Real, medians),
                                                  BUFFER(const Real, mads), BUFFER(Real, above),
                                                  BUFFER(Real, below), BUFFER(Real, centers),
                                                  Rows center_rows, BUFFER(Real, scales),
                                                  Rows scale_rows) {
  APPLY_OFFSET(medians);
  APPLY_OFFSET(mads);
  APPLY_OFFSET(above);
  APPLY_OFFSET(below);
  APPLY_OFFSET(centers);
  APPLY_OFFSET(scales);
  const long row = get_global_id(0);
  if (row >= rows) return;
  const Real center = medians[row];
  const Real scale = MAD_TO_SIGMA * mads[row];
  const Real limit = sigma * (sigma_shift == 0 ? scale : ldexp(scale, sigma_shift));
  above[row] = threshold_of(center, limit);
  below[row] = -threshold_of(-center, limit);
  if (center_rows.count > 0) centers[row_start(center_rows, row)] = center;
  if (scale_rows.count > 0) scales[row_start(scale_rows, row)] = scale;
}

// Work-items take the listed hits in turn. They score them if the caller wants that, and turn a
// position among the residuals into one in the input. The list starts at hit number `listed`.
kernel WORK_GROUP(GROUP_SIZE) void finish_hits(BUFFER(long, hits), Rows hit_rows,
                                               BUFFER(const long, total), long listed,
                                               long first_sample, BUFFER(const Real, residuals),
                                               Rows residual_rows, BUFFER(const Real, medians),
                                               BUFFER(const Real, mads), BUFFER(Real, scores),
                                               Rows score_rows) {
  APPLY_OFFSET(hits);
  APPLY_OFFSET(total);
  APPLY_OFFSET(residuals);
  APPLY_OFFSET(medians);
  APPLY_OFFSET(mads);
  APPLY_OFFSET(scores);
  const long count = min(*total - listed, hit_rows.count);
  for (long i = get_global_id(0); i < count; i += get_global_size(0)) {
    global long* hit = hits + row_start(hit_rows, i);
    const long row = hit[0];
    const long position = hit[hit_rows.step];
    if (score_rows.count > 0) {
      const Real residual =
          residuals[row_start(residual_rows, row) + position * residual_rows.step];
      scores[row_start(score_rows, i)] = (residual - medians[row]) / (MAD_TO_SIGMA * mads[row]);
    }
    hit[hit_rows.step] = position + first_sample;
  }
}
