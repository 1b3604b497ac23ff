// What is left once the statistics are stored: the edge `hold`, and a ratio.
#include "common/sweep.h"
#include "filter/signal.h"

// A device may divide floats with an error of 2.5 units in the last place, but doubles exactly.
INLINE Real quotient(Real dividend, Real divisor) {
#if defined(cl_khr_fp64) && !defined(NATIVE_VECTOR_BITS)
  // Or else the optimiser makes it a division of floats again.
  const volatile double wide = divisor;
  return (Real)(dividend / wide);
#else
  return dividend / divisor;
#endif
}

// Sets the swept outputs, from `first` on, by the statistic that output `source` holds, or by their
// own if `source` is negative. Output j belongs to sample j + `shift`.
kernel WORK_GROUP(GROUP_SIZE) void finish_outputs(Sweep sweep, BUFFER(const Input, input),
                                                  Rows input_rows, BUFFER(Real, output),
                                                  Rows output_rows, long first, long source,
                                                  long shift, int relation) {
  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  FOR_EACH_SPOT(spot, sweep) {
    global Real* const own = output + offset_at(output_rows, spot, first);
    Real result = source < 0 ? *own : own[(source - first - position_at(spot)) * output_rows.step];
    if (relation != THE_STATISTIC) {
      const Real sample = input[offset_at(input_rows, spot, first + shift)];
      // Kernels may differ in the sign of a zero, which must not decide that of an infinity.
      result = relation == THE_RATIO ? quotient(sample, result + 0) : sample - result;
    }
    *own = result;
  }
}
