// Tukey's biweight location.
//
// A value at the distance d from the estimate weighs v^2, where v = 1 - (d / (c * MAD))^2, if v is
// positive. While the same values have weight, a step is a quotient of two polynomials in the
// estimate, whose coefficients are six sums. So the values are gone through again only when one of
// them gains or loses its weight.
#ifndef ESTIMATORS_BIWEIGHT_H
#define ESTIMATORS_BIWEIGHT_H

#include "estimators/sums.h"

// Its sums are not promised the same bits on all kernels. Intel's CPU driver miscompiles fused ones
// in a loop with barriers.
#ifndef JOINS_WITH_BARRIERS
#pragma OPENCL FP_CONTRACT ON
#endif

#define LEAST_MOVE_IN_MADS ((Real)1e-6f)
// Of the way from the median. A long way may never change by less.
#define ROUNDING (4 / (Real)UNIT_EXPONENT)

// Of 1, v and v^2, and then of d times each.
enum { SUM_1, SUM_V, SUM_VV, SUM_D, SUM_DV, SUM_DVV, WEIGHT_SUMS };

INLINE void add_weights(Reals* terms, Reals* margin, Reals distance, Estimate sharpness) {
  const Reals u = distance * sharpness, unbounded = 1 - u * u;
  const Reals v = unbounded > 0 ? unbounded : (Reals)0, d = unbounded > 0 ? distance : (Reals)0;
  *margin = AT_MOST(*margin, fabs(unbounded));
  terms[SUM_1] = unbounded > 0 ? terms[SUM_1] + 1 : terms[SUM_1];
  terms[SUM_V] += v;
  terms[SUM_VV] += v * v;
  terms[SUM_D] += d;
  const Reals dv = d * v;
  terms[SUM_DV] += dv;
  terms[SUM_DVV] += dv * v;
}

// Where a step from `shift` leads. Both count from the place at which the sums were taken.
INLINE Estimate next_shift(const Estimate* sums, Estimate sharpness, Estimate shift) {
  const Estimate t = shift * sharpness, tt = t * t;
  const Estimate uu = sums[SUM_1] - sums[SUM_V], uuv = sums[SUM_V] - sums[SUM_VV];
  const Estimate weight =
      (sums[SUM_VV] + t * (4 * sharpness * sums[SUM_DV])) +
      tt * ((4 * uu - 2 * sums[SUM_V]) - t * (4 * sharpness * sums[SUM_D]) + tt * sums[SUM_1]);
  const Estimate moment =
      (sums[SUM_DVV] + shift * (4 * uuv)) +
      tt * ((4 * sums[SUM_D] - 6 * sums[SUM_DV]) - shift * (4 * uu) + tt * sums[SUM_D]);
  return weight > 0 ? moment / weight : shift;
}

INLINE void estimate_biweight(Order* order, Statistic statistic, Estimate* results) {
  const Estimate median = median_in(order), mad = median_deviation_in(order, median);
  const Truth has_spread = mad > 0 && mad < INFINITY;
  const Frame frame = frame_about(median, scale_of(mad));
  const Real c = real_of(REAL_BITS == 32 ? statistic.float_constant : statistic.proportion);
  const Estimate unit = mad * frame.scale, sharpness = 1 / (c * unit);
  Rank steps_left = has_spread ? (Rank)statistic.steps : (Rank)0;
  Estimate distance = 0;
  do {
    Estimate sums[WEIGHT_SUMS];
    Reals margins = INFINITY;
    SUM_OVER(order, all_values(order), (Reals)NAN, sums, WEIGHT_SUMS,
             add_weights(terms, &margins, IN_FRAME(frame, value) - distance, sharpness));
    const Estimate margin = joined(order, margins, true);
    // A lane that has stopped goes on shifting unheeded, so that a step waits for no choice.
    Estimate shift = 0, reached = distance;
    for (Truth goes_on = steps_left > 0; any_lane(goes_on);) {
      const Estimate next = next_shift(sums, sharpness, shift), t = fabs(next * sharpness);
      reached = goes_on ? distance + next : reached;
      const Truth has_moved =
          fabs(next - shift) > LEAST_MOVE_IN_MADS * unit + ROUNDING * fabs(reached);
      steps_left = goes_on ? (has_moved ? steps_left - 1 : (Rank)0) : steps_left;
      goes_on = goes_on && steps_left > 0 && t * (2 + t) < margin;
      shift = next;
    }
    distance = reached;
  } while (any_row(order, steps_left > 0));
  const Estimate location = value_from(frame, distance);
  const Estimate raised = AT_LEAST(location, (Estimate)-REAL_MAX);
  results[0] = has_spread ? AT_MOST(raised, (Estimate)REAL_MAX) : median;
}

#pragma OPENCL FP_CONTRACT OFF

#endif
