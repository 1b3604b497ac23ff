// The results of outliers that have the input's shape. Baselines, residuals and the MADs of windows
// all have `residual_rows`. An output that the caller doesn't want has no rows.
#include "common/sweep.h"
#include "outliers/levels.h"

// Tests each swept sample of the input, and writes the mask and the cleaned signal. With the noise
// of windows it also sets `residuals`, if there are any: to a hit's own, and else to NaN. And with
// `keeps_scales` it turns the windows' MADs into their noise levels.
kernel WORK_GROUP(GROUP_SIZE) void mark_hits(Sweep sweep, Test test, BUFFER(const Input, input),
                                             Rows input_rows, BUFFER(const Real, baselines),
                                             BUFFER(Real, residuals), BUFFER(Real, window_mads),
                                             Rows residual_rows, int keeps_scales,
                                             BUFFER(const Real, step_levels),
                                             BUFFER(const Real, above), BUFFER(const Real, below),
                                             BUFFER(uchar, mask), Rows mask_rows,
                                             BUFFER(Real, cleaned), Rows cleaned_rows) {
  APPLY_OFFSET(input);
  APPLY_OFFSET(baselines);
  APPLY_OFFSET(residuals);
  APPLY_OFFSET(window_mads);
  APPLY_OFFSET(step_levels);
  APPLY_OFFSET(above);
  APPLY_OFFSET(below);
  APPLY_OFFSET(mask);
  APPLY_OFFSET(cleaned);
  const int dims =
      max(max(input_rows.dims, residual_rows.dims), max(mask_rows.dims, cleaned_rows.dims));
  FOR_EACH_BURST(spot, sweep, dims) {
    global const Input* const samples = input + offset_at(input_rows, spot, 0);
    const long own = offset_at(residual_rows, spot, -test.first_sample);
    const long sample_step = burst_step(input_rows, spot), step = burst_step(residual_rows, spot);
    const int length = burst_length(spot, dims);
    // Those that have a residual.
    const int begin = spots_before(spot, length, test.first_sample);
    const int end = spots_before(spot, length, test.first_sample + residual_rows.length);
    Real values[LONGEST_BURST], bases[LONGEST_BURST];
    int hits[LONGEST_BURST];
    FOR_BURST(i, 0, length) {
      values[i] = samples[i * sample_step];
      hits[i] = 0;
    }
    if (test.noise == NOISE_WINDOW || cleaned_rows.count > 0) {
      FOR_BURST(i, begin, end) bases[i] = baselines[own + i * step];
    }
    if (test.noise == NOISE_WINDOW) {
      Real scales[LONGEST_BURST];
      FOR_BURST(i, begin, end) {
        scales[i] = unless_zero(MAD_TO_SIGMA * window_mads[own + i * step],
                                step_levels[row_in_burst(spot, i)]);
      }
      FOR_BURST(i, begin, end) {
        const Real limit = limit_of(scales[i], test);
        hits[i] = passes(values[i] - bases[i], limit, -limit, test);
      }
      if (residuals) {
        FOR_BURST(i, begin, end) residuals[own + i * step] = hits[i] ? values[i] - bases[i] : NAN;
      }
      if (keeps_scales) {
        FOR_BURST(i, begin, end) window_mads[own + i * step] = scales[i];
      }
    } else {
      FOR_BURST(i, begin, end) {
        const long row = row_in_burst(spot, i);
        hits[i] = passes(residuals[own + i * step], above[row], below[row], test);
      }
    }
    if (mask_rows.count > 0) {
      global uchar* const marks = mask + offset_at(mask_rows, spot, 0);
      FOR_BURST(i, 0, length) marks[i * burst_step(mask_rows, spot)] = hits[i];
    }
    if (cleaned_rows.count > 0) {
      global Real* const clean = cleaned + offset_at(cleaned_rows, spot, 0);
      FOR_BURST(i, begin, end) values[i] = hits[i] ? bases[i] : values[i];
      FOR_BURST(i, 0, length) clean[i * burst_step(cleaned_rows, spot)] = values[i];
    }
  }
}
