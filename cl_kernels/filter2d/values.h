// The values that a CPU keeps in its lanes. They have the working type or, with NARROW_LANES, that
// of an input of 8 or 16 bits whose type is kept. Flipping SIGN_BIT lets unsigned ones stand for
// signed ones too.
#ifndef FILTER2D_VALUES_H
#define FILTER2D_VALUES_H

#include "filter2d/tile.h"

#if NARROW_LANES
#define VALUE INPUT
#define VALUE_LANES NARROW_LANES
#else
#define VALUE REAL
#define VALUE_LANES LANES
#endif

typedef VALUE Value;
typedef JOIN(VALUE, VALUE_LANES) Values;
typedef UNALIGNED_VECTOR(VALUE, VALUE_LANES) LooseValues;
typedef UNALIGNED_VECTOR(INPUT, VALUE_LANES) LooseInputs;
typedef UNALIGNED_VECTOR(OUTPUT, VALUE_LANES) LooseOutputs;

#if NARROW_LANES
INLINE Value to_value(Real sample) { return (int)sample ^ SIGN_BIT; }
#define to_values(samples) ((samples) ^ (Value)SIGN_BIT)
#define to_outputs to_values
INLINE bool adds_up_to_nan(Values values) { return false; }
#else
INLINE Value to_value(Real sample) { return sample; }
#define to_values TO_REALS
#define to_outputs JOIN(convert_, IN_LANES(OUTPUT))
INLINE bool adds_up_to_nan(Values values) {
  const Value sum = FOLD_LANES(+, values);
  return sum != sum;
}
#endif

#endif
