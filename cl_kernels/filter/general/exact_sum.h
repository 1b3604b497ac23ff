// A sum of samples with no rounding, for one work-item. Each *bin* adds up the mantissas of a few
// adjacent exponents as wrapping integers. So a term that is taken out leaves no trace, and the
// cost is the same whatever the magnitudes are.
#ifndef FILTER_GENERAL_EXACT_SUM_H
#define FILTER_GENERAL_EXACT_SUM_H

#include "filter/general/cuts.h"
#include "filter/general/fixed_point.h"

#define BIN_EXPONENTS 16
#define BINS ((2 * EXPONENT_BIAS + 2) / BIN_EXPONENTS)
// The bits of a value that name its bin.
#define BIN_MASK ((Key)(BINS - 1) * BIN_EXPONENTS << MANTISSA_BITS)
// The bits of a mantissa that go in the second word of a Sum, and the rest. With those of a bin's
// exponents and of the widest window, each part fits its word.
#define FINE_BITS (SUM_WORDS == 2 ? 27 : 0)
#define WHOLE_BITS (MANTISSA_BITS - FINE_BITS)
// The bins under the highest that can reach the accuracy, with the 2^20 values of the widest
// window.
#define LOWER_BINS ((ACCURATE_BITS + 20 + BIN_EXPONENTS - 1) / BIN_EXPONENTS)
#define SHIFTED_BINS (LOWER_BINS - SUM_WORDS)

// The lowest bins stay empty, so that every other has enough under it.
typedef struct {
  Sum bins[LOWER_BINS + BINS];
} ExactSum;

INLINE void clear_sum(ExactSum* sum) {
  for (int bin = 0; bin < LOWER_BINS + BINS; ++bin) sum->bins[bin] = 0;
}

INLINE size_t bin_of(Real value) {
  return ((bits_of(value) & BIN_MASK) >> MANTISSA_BITS) / BIN_EXPONENTS;
}

// A zero or a subnormal counts as about the least normal number, which is within the accuracy. An
// infinity or a NaN counts as a large one, until it is taken out again.
INLINE void add_term(ExactSum* sum, Real value, long times) {
  const Key bits = bits_of(value);
#if SUM_WORDS == 2
  const ulong mantissa = bits % (1UL << MANTISSA_BITS) + (1UL << MANTISSA_BITS);
  const ulong factor = (ulong)((long)bits < 0 ? -times : times)
                       << (bits >> MANTISSA_BITS) % BIN_EXPONENTS;
  const Sum term = {(mantissa >> FINE_BITS) * factor, mantissa % (1 << FINE_BITS) * factor};
#else
  // With this exponent, it is a whole number.
  const Sum term = (long)real_of((bits & ~BIN_MASK) + bits_of(power_of_two(WHOLE_BITS))) * times;
#endif
  sum->bins[LOWER_BINS + bin_of(value)] += term;
}

INLINE Sum signed_shift(Sum sum, int bits) {
#if SUM_WORDS == 2
  return as_ulong2(as_long2(sum) >> bits);
#else
  return (long)sum >> bits;
#endif
}

// Of `count` values from one finite cut to the other: those of the sum, and `extra`.
INLINE Real exact_mean(const ExactSum* sum, Real extra, Cuts cuts, uint count) {
  const int highest = bin_of(larger_magnitude(cuts));
  const Sum* const bins = sum->bins + highest;
  // Of the lowest bins only the upper bits matter, and shifting is quicker than converting.
  Sum lowest = bins[0];
#pragma unroll
  for (int i = 1; i <= SHIFTED_BINS; ++i) lowest = signed_shift(lowest, BIN_EXPONENTS) + bins[i];
  Real units = 0;
#pragma unroll
  for (int i = SHIFTED_BINS; i <= LOWER_BINS; ++i) {
    const Real weight = power_of_two((i - LOWER_BINS) * BIN_EXPONENTS - WHOLE_BITS - 1);
    units += units_of(i == SHIFTED_BINS ? lowest : bins[i], power_of_two(-FINE_BITS)) * weight;
  }
  const int exponent = highest * BIN_EXPONENTS + 1 - EXPONENT_BIAS;
  const Real mean = (units + extra * power_of_two(-exponent)) / (Real)count;
  return clamped(mean * power_of_two(exponent), cuts.low, cuts.high);
}

#endif
