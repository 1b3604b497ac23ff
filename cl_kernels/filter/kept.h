// From the kept values of a complete window to its statistic, for a scalar or vector type VALUE.
// A mean is summed at TERM_SCALE, a power of two, so that finite values cannot overflow.
#ifndef FILTER_KEPT_H
#define FILTER_KEPT_H

// The factor comes in two parts, so that a mean that the type can hold comes out exactly. That
// includes the largest number, so no finite sum overflows here either.
#define MEAN_FROM_SUM(sum) fma(sum, (VALUE)SUM_SCALE_HIGH, (sum)*SUM_SCALE_LOW)

// Lies between the two, whatever the rounding. Halves can leave that range only where the two are
// one subnormal number, so a median gets the same bits in fewer steps. A weight that has been
// rounded to 1 must not make a NaN of an infinity.
#define INTERPOLATED(low, high, weight)                                       \
  ((weight) == 0.5f ? ((low) == (high) ? (low) : WEIGHTED(low, high, weight)) \
   : (weight) == 1  ? (fabs(low) == INFINITY ? (low) + (high) : (high))       \
                    : AT_MOST(AT_LEAST(WEIGHTED(low, high, weight), low), high))
#define WEIGHTED(low, high, weight) ((low) * (1 - (weight)) + (high) * (weight))

// These two keep the NaN that infinities of both signs give.
#define AT_LEAST(value, bound) ((value) < (bound) ? (bound) : (value))
#define AT_MOST(value, bound) ((value) > (bound) ? (bound) : (value))

#endif
