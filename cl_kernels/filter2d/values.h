// The values that a CPU keeps in its lanes. They have the working type or, with NARROW_LANES, that
// of an input of 8 or 16 bits whose type is kept. Flipping the sign bit lets unsigned ones stand
// for signed ones too.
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
INLINE Value to_value(const Tile* tile, Real sample) { return (int)sample ^ tile->sign_bit; }
#define to_values(tile, samples) ((samples) ^ (Value)(tile)->sign_bit)
#define to_outputs to_values
INLINE bool adds_up_to_nan(Values values) { return false; }
#else
INLINE Value to_value(const Tile* tile, Real sample) { return sample; }
#define to_values(tile, samples) TO_REALS(samples)
#define to_outputs(tile, values) JOIN(convert_, IN_LANES(OUTPUT))(values)
INLINE bool adds_up_to_nan(Values values) {
  const Value sum = FOLD_LANES(+, values);
  return sum != sum;
}
#endif

#endif
