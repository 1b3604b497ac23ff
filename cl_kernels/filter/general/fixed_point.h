// Sums of samples in wrapping fixed point, where adding and subtracting are exact.
//
// A scale serves the windows whose larger cut has one of some adjacent exponents: no sum of their
// values overflows, and cutting off the low bits stays within the accuracy even if all values but
// one are tiny. Wider windows leave room for fewer exponents.
#ifndef FILTER_GENERAL_FIXED_POINT_H
#define FILTER_GENERAL_FIXED_POINT_H

#include "filter/general/cuts.h"

#if REAL_BITS == 64
// Whole units, and the rest in finer ones. No carry passes between the two.
#define Sum ulong2
#define SUM_WORDS 2
#define ACCURATE_BITS 48
#define MANTISSA_BITS 52
#define EXPONENT_BIAS 1023
#define LARGEST_SHIFT 1000
#else
#define Sum ulong
#define SUM_WORDS 1
#define ACCURATE_BITS 19
#define MANTISSA_BITS 23
#define EXPONENT_BIAS 127
#define LARGEST_SHIFT 120
#endif

typedef struct {
  Real least;  // The magnitudes that it serves.
  Real most;   // Values beyond it count as this, and cancel when they leave.
  Real to_units;
  Real from_units;
  Real to_fine;
  Real from_fine;
} Scale;

INLINE Real power_of_two(int exponent) {
  return real_of((Key)(exponent + EXPONENT_BIAS) << MANTISSA_BITS);
}

// As stored, with its bias; but 1 for a subnormal, so that 0 can stand for none.
INLINE uint exponent_of(Real magnitude) {
  return max((uint)(bits_of(magnitude) >> MANTISSA_BITS), 1U);
}

INLINE Scale scale_for(uint highest_exponent, uint window) {
  const int window_bits = 32 - clz(window - 1);
  const int word_bits = 62 - window_bits;
  const int exponents = SUM_WORDS * word_bits - window_bits - ACCURATE_BITS;
  const int shift = min(word_bits - ((int)highest_exponent + 1 - EXPONENT_BIAS), LARGEST_SHIFT);
  Scale scale;
  // The largest shift's unit is under the absolute accuracy, so it serves all lower exponents.
  const int lowest_exponent = shift == LARGEST_SHIFT ? 0 : (int)highest_exponent + 1 - exponents;
  scale.least = lowest_exponent > 1 ? power_of_two(lowest_exponent - EXPONENT_BIAS) : 0;
  scale.most = real_of(((Key)(highest_exponent + 1) << MANTISSA_BITS) - 1);
  scale.to_units = power_of_two(shift);
  scale.from_units = power_of_two(-shift);
  scale.to_fine = power_of_two(word_bits);
  scale.from_fine = power_of_two(-word_bits);
  return scale;
}

INLINE Real within_scale(Real value, Scale scale) {
  return clamped(value, -scale.most, scale.most);
}

// For a value within the scale.
INLINE Sum to_fixed(Real value, Scale scale) {
  const Real units = value * scale.to_units;
  const long whole = (long)units;
#if SUM_WORDS == 2
  return (Sum)(whole, (long)((units - (Real)whole) * scale.to_fine));
#else
  return whole;
#endif
}

INLINE Real units_of(Sum sum, Real from_fine) {
#if SUM_WORDS == 2
  return (Real)(long)sum.x + (Real)(long)sum.y * from_fine;
#else
  return (Real)(long)sum;
#endif
}

INLINE Real mean_of(Sum sum, uint count, Scale scale) {
  return units_of(sum, scale.from_fine) / (Real)count * scale.from_units;
}

#endif
