// The input's type, and the limits that a row's values are compared with.
//
// MASK is the signed integer of the input's size; LOWEST and HIGHEST are its extremes.
// Without TWO_SIDED there is no lower limit.
#ifndef DETECT_VALUES_H
#define DETECT_VALUES_H

#include "common/lanes.h"
#include "common/search/tally.h"
#include "detect/arguments.h"

#if LANES == 1
typedef int Mask;
#else
typedef IN_LANES(MASK) Mask;
#endif

// A hit is above the one or below the other. So {HIGHEST, LOWEST} makes no value a hit, and
// {LOWEST, HIGHEST} every integer.
typedef struct {
  Input above;
  Input below;
} Limits;

INLINE Limits unpacked(SharedLimits shared) {
  const union {
    SharedLimits shared;
    Limits limits;
  } both = {shared};
  return both.limits;
}

// With FLAT, no array has more than one batch dimension.
INLINE long start_of(Rows rows, long row) {
  return FLAT ? row * rows.strides[0] : row_start(rows, row);
}

// With very many rows the work for each row counts, so the host makes constants of these.
INLINE Split with_constants(Split split) {
#ifdef WHOLE_ROWS_OUTPUT
  split.segments = 1;
  split.output = WHOLE_ROWS_OUTPUT;
  split.carry = WHOLE_ROWS_CARRY;
#endif
  return split;
}

// `by_row` is only read if `has_row_limits`.
INLINE Limits limits_of(long row, SharedLimits shared, int has_row_limits,
                        global const Limits* by_row) {
  Limits limits = unpacked(shared);
  if (has_row_limits) limits = by_row[row];
  return limits;
}

// Which lanes hold a hit, given the highest and the lowest value that each has seen.
INLINE Mask exceeds(Inputs highest, Inputs lowest, Inputs above, Inputs below) {
#if TWO_SIDED
  return (highest > above) | (lowest < below);
#else
  return highest > above;
#endif
}

INLINE bool any_lane(Mask mask) { return FOLD_LANES(|, mask) != 0; }

// Bit i tells whether lane i is a hit.
INLINE uint hit_bits(Inputs values, Limits limits) {
  const Mask hits = exceeds(values, values, (Inputs)limits.above, (Inputs)limits.below);
  const Ints bits = IN_LANES(convert_int)(hits) & ((Ints)1 << LANE_NUMBERS);
  return FOLD_LANES(|, bits);
}

#endif
