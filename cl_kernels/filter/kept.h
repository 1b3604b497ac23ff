// From the kept values of a complete window to its statistic, for scalars and vectors alike.
// A mean is summed at TERM_SCALE, a power of two, so that finite values cannot overflow.
#ifndef FILTER_KEPT_H
#define FILTER_KEPT_H

#if REAL_BITS == 64
#define REAL_MAX DBL_MAX
#else
#define REAL_MAX FLT_MAX
#endif

// Only rounding can take a result of finite terms past the largest number; `exact` is infinite or
// NaN just where the true result is.
#define WITHOUT_OVERFLOW(result, exact) \
  (fabs(exact) <= REAL_MAX ? clamp(result, -REAL_MAX, REAL_MAX) : (exact))

#define MEAN_FROM_SUM(sum) WITHOUT_OVERFLOW((sum)*SUM_SCALE, sum)

// Lies between the two, whatever the rounding, so equal values give that very value.
#define INTERPOLATED(low, high) AT_MOST(AT_LEAST((low)*LOW_WEIGHT + (high)*HIGH_WEIGHT, low), high)

// These two keep the NaN that infinities of both signs give.
#define AT_LEAST(value, bound) ((value) < (bound) ? (bound) : (value))
#define AT_MOST(value, bound) ((value) > (bound) ? (bound) : (value))

#endif
