// Sums of samples in wrapping fixed point, where adding and subtracting are exact. Each lane has a
// sum and a scale of its own.
//
// A scale serves the windows whose larger cut has one of some adjacent exponents: no sum of their
// values overflows, and cutting off the low bits stays within the accuracy even if all values but
// one are tiny. Wider windows leave room for fewer exponents.
#ifndef FILTER_GENERAL_FIXED_POINT_H
#define FILTER_GENERAL_FIXED_POINT_H

#include "common/statistic.h"

#if REAL_BITS == 64
// Whole units in `lo`, and the rest in finer ones in `hi`. No carry passes between the two.
#if LANES == 1
#define Sum ulong2
#else
#define Sum ulong16
#endif
#define SUM_WORDS 2
#define EXPONENTS IN_LANES(long)
#define ACCURATE_BITS 48
#define MANTISSA_BITS 52
#define EXPONENT_BIAS 1023
#define LARGEST_SHIFT 1000
#else
#define Sum IN_LANES(ulong)
#define SUM_WORDS 1
#define EXPONENTS IN_LANES(int)
#define ACCURATE_BITS 19
#define MANTISSA_BITS 23
#define EXPONENT_BIAS 127
#define LARGEST_SHIFT 120
#endif

#define TO_LONGS JOIN(convert_, IN_LANES(long))
#define AS_LONGS JOIN(as_, IN_LANES(long))

typedef EXPONENTS Exponents;

typedef struct {
  Reals least;  // The magnitudes that it serves.
  Reals most;   // Values beyond it count as this, and cancel when they leave.
  Reals to_units;
  Reals from_units;
  Reals to_fine;
  Reals from_fine;
} Scale;

INLINE Reals power_of_two(Exponents exponent) {
  return JOIN(as_, IN_LANES(REAL))((exponent + EXPONENT_BIAS) << MANTISSA_BITS);
}

// As stored, with its bias; but 1 for a subnormal, so that 0 can stand for none.
INLINE Exponents exponent_of(Reals magnitude) {
  return max(JOIN(as_, EXPONENTS)(magnitude) >> MANTISSA_BITS, (Exponents)1);
}

INLINE Scale scale_for(Exponents highest_exponent, uint window) {
  const int window_bits = 32 - clz(window - 1);
  const int word_bits = 62 - window_bits;
  const int exponents = SUM_WORDS * word_bits - window_bits - ACCURATE_BITS;
  const Exponents past = highest_exponent + 1;
  const Exponents shift = min(word_bits + EXPONENT_BIAS - past, (Exponents)LARGEST_SHIFT);
  Scale scale;
  // The largest shift's unit is under the absolute accuracy, so it serves all lower exponents.
  const Exponents lowest_exponent = shift == LARGEST_SHIFT ? (Exponents)0 : past - exponents;
  scale.least = lowest_exponent > 1 ? power_of_two(lowest_exponent - EXPONENT_BIAS) : (Reals)0;
  scale.most = JOIN(as_, IN_LANES(REAL))((past << MANTISSA_BITS) - 1);
  scale.to_units = power_of_two(shift);
  scale.from_units = power_of_two(-shift);
  scale.to_fine = power_of_two((Exponents)word_bits);
  scale.from_fine = power_of_two((Exponents)-word_bits);
  return scale;
}

// For a value within the scale. Its negative gives the negative.
INLINE Sum to_fixed(Reals value, Scale scale) {
  const Reals units = value * scale.to_units;
  const IN_LANES(long) whole = TO_LONGS(units);
#if SUM_WORDS == 2
  Sum sum;
  sum.lo = JOIN(as_, IN_LANES(ulong))(whole);
  sum.hi = JOIN(as_, IN_LANES(ulong))(TO_LONGS((units - TO_REALS(whole)) * scale.to_fine));
  return sum;
#else
  return JOIN(as_, Sum)(whole);
#endif
}

INLINE Sum multiple_of(Sum sum, Reals count) {
  const IN_LANES(ulong) times = JOIN(as_, IN_LANES(ulong))(TO_LONGS(count));
#if SUM_WORDS == 2
  return sum * (Sum)(times, times);
#else
  return sum * times;
#endif
}

INLINE Reals units_of(Sum sum, Reals from_fine) {
#if SUM_WORDS == 2
  return TO_REALS(AS_LONGS(sum.lo)) + TO_REALS(AS_LONGS(sum.hi)) * from_fine;
#else
  return TO_REALS(AS_LONGS(sum));
#endif
}

INLINE Reals mean_of(Sum sum, Reals count, Scale scale) {
  return units_of(sum, scale.from_fine) / count * scale.from_units;
}

#endif
