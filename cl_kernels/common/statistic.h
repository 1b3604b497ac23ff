// From the values at the two ranks, the cuts, to a result. All kernels agree in it to the last bit.
#ifndef COMMON_STATISTIC_H
#define COMMON_STATISTIC_H

#include "common/keys.h"
#include "common/ranks.h"

INLINE Real weight_of(Ranks ranks) { return (Real)ranks.fraction * 0x1p-64f; }

// One of the MOST_QUANTILES `proportions` in a kernel's argument. An index would have a GPU copy
// the whole argument to private memory, and crashes llvmpipe.
INLINE ulong proportion_of(const ulong* proportions, int plane) {
  ulong proportion = 0;
#pragma unroll
  for (int i = 0; i < MOST_QUANTILES; ++i) proportion |= proportions[i] & -(ulong)(i == plane);
  return proportion;
}

// The macros serve vectors too. These two keep the NaN that infinities of both signs give.
#define AT_LEAST(value, bound) ((value) < (bound) ? (bound) : (value))
#define AT_MOST(value, bound) ((value) > (bound) ? (bound) : (value))
#define WEIGHTED(low, high, weight) ((low) * (1 - (weight)) + (high) * (weight))

INLINE Real clamped(Real value, Real low, Real high) {
  const Real raised = AT_LEAST(value, low);
  return AT_MOST(raised, high);
}

// Rounding must not take a mean past its cuts. An infinite cut decides it alone.
#define BETWEEN_CUTS(mean, low, high) \
  ((low) == -INFINITY || (high) == INFINITY ? (low) + (high) : AT_MOST(AT_LEAST(mean, low), high))

INLINE Real between_cuts(Real mean, Real low, Real high) { return BETWEEN_CUTS(mean, low, high); }

// The bits of between_cuts, in fewer steps. Halves can leave the range of the two only where
// these are one subnormal number. A weight that has been rounded to 1 must not make a NaN of an
// infinity.
#define INTERPOLATED(low, high, weight)                                       \
  ((weight) == 0.5f ? ((low) == (high) ? (low) : WEIGHTED(low, high, weight)) \
   : (weight) == 1  ? (fabs(low) == INFINITY ? (low) + (high) : (high))       \
                    : AT_MOST(AT_LEAST(WEIGHTED(low, high, weight), low), high))

// An infinite median deviates from its own infinity by NaN, and from all else by infinity.
#define MAD_ABOUT(type, median, finite_mad, least, greatest, omits_nan)         \
  (fabs(median) < INFINITY ? fabs(finite_mad)                                   \
   : (omits_nan)           ? ((least) == (greatest) ? (type)NAN : fabs(median)) \
                           : (type)NAN)

// Kahan's step: `error` carries what `sum` has lost, so that long sums keep their accuracy.
#define ADD_COMPENSATED(type, total, term)            \
  do {                                                \
    const type corrected = (term) - (total).error;    \
    const type next = (total).sum + corrected;        \
    (total).error = (next - (total).sum) - corrected; \
    (total).sum = next;                               \
  } while (0)

#endif
