// From a MAD to a noise level, and from that to a hit.
#ifndef OUTLIERS_LEVELS_H
#define OUTLIERS_LEVELS_H

#include "common/keys.h"
#include "outliers/arguments.h"

// The standard deviation of normal noise whose MAD is 1, and of that whose differences have it.
#if REAL_BITS == 32
#define MAD_TO_SIGMA 1.4826f
#define DIFFERENCE_TO_SIGMA 1.0483565137871753f
#else
#define MAD_TO_SIGMA 1.4826
#define DIFFERENCE_TO_SIGMA 1.0483565137871753
#endif

// A row without neighbouring numbers has the step level NaN, which never counts.
INLINE Real at_least(Real level, Real step_level) {
  return step_level > level ? step_level : level;
}

INLINE Real unless_zero(Real level, Real step_level) {
  return level == 0 ? at_least(level, step_level) : level;
}

INLINE Real limit_of(Real scale, Test test) {
  return real_of(test.sigma_bits) *
         (test.sigma_shift == 0 ? scale : ldexp(scale, test.sigma_shift));
}

INLINE int passes(Real residual, Real upper, Real lower, Test test) {
  return ((test.side != SIDE_BELOW) & (residual > upper)) |
         ((test.side != SIDE_ABOVE) & (residual < lower));
}

#endif
