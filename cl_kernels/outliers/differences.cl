// The differences that outliers takes itself, and the step level that comes from them.
#include "common/sweep.h"
#include "outliers/step_level.h"

// Sets `results` from each swept sample, `shift` positions further on.
kernel WORK_GROUP(GROUP_SIZE) void subtract(Sweep sweep, int what, BUFFER(const Input, input),
                                            Rows input_rows, long shift,
                                            BUFFER(const Real, baselines), BUFFER(Real, results),
                                            Rows result_rows) {
  APPLY_OFFSET(input);
  APPLY_OFFSET(baselines);
  APPLY_OFFSET(results);
  const int dims = max(input_rows.dims, result_rows.dims);
  FOR_EACH_BURST(spot, sweep, dims) {
    global const Input* const samples = input + offset_at(input_rows, spot, shift);
    const long own = offset_at(result_rows, spot, 0);
    const long sample_step = burst_step(input_rows, spot), step = burst_step(result_rows, spot);
    const int length = burst_length(spot, dims);
    Real differences[LONGEST_BURST];
    if (what == LESS_BASELINE) {
      FOR_BURST(i, 0, length)
      differences[i] = (Real)samples[i * sample_step] - baselines[own + i * step];
    } else {
      global const Input* const neighbours = samples - input_rows.step;
      FOR_BURST(i, 0, length)
      differences[i] = (Real)samples[i * sample_step] - (Real)neighbours[i * sample_step];
    }
    FOR_BURST(i, 0, length)
    results[own + i * step] = what == DISTANCE_TO_NEIGHBOUR ? fabs(differences[i]) : differences[i];
  }
}
