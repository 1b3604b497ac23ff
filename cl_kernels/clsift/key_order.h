// The order in which clsift sorts, as a map from keys to unsigned integers called codes.
//
// Sorting codes in ascending order sorts the keys in the chosen direction, with NaNs of either sign
// last. Only integer operations are used, so subnormal keys keep their order on every device.
#ifndef CLSIFT_KEY_ORDER_H
#define CLSIFT_KEY_ORDER_H

#include "clsift/compiler.h"

/// The direction of a sort that puts the smallest key first.
#define CLSIFT_ASCENDING 0
/// The direction of a sort that puts the largest key first.
#define CLSIFT_DESCENDING 1

/// Declares a function that is always inlined, so that constant arguments unroll its loops.
#define CLSIFT_INLINE static inline CLSIFT_DETAIL_ATTRIBUTE((always_inline, unused))

/// A type of key with a direction. Make one with CLSIFT_ORDER; the members are not part of the API.
typedef struct {
  ulong flip;           // Bits inverted in every key.
  ulong negative_flip;  // Bits inverted in a key whose sign is set.
  ulong nans_per_sign;  // Subtracted, which wraps the NaNs at the low end round to the high end.
  ulong first_zero;     // The lower of the codes of -0 and +0.
  ulong second_zero;    // The higher.
  ulong first_nan;      // This code and all above it tie.
} clsift_order;

/// The order of keys of `bytes` bytes: 1, 2, 4 or 8 for integers, 4 or 8 for floating point.
CLSIFT_INLINE clsift_order clsift_make_order(uint bytes, bool is_float, bool is_signed,
                                             int direction) {
  const ulong all = ULONG_MAX >> (64 - 8 * bytes);
  const ulong sign = all - all / 2;
  const ulong mantissa = bytes == 8 ? (1UL << 52) - 1 : (1UL << 23) - 1;
  const ulong infinity = sign - 1 - mantissa;
  clsift_order order;
  order.flip = (is_signed ? sign : 0) ^ (direction == CLSIFT_ASCENDING ? 0 : all);
  order.negative_flip = is_float ? sign - 1 : 0;
  order.nans_per_sign = is_float ? mantissa : 0;
  order.first_zero = is_float ? infinity : 0;
  order.second_zero = is_float ? infinity + 1 : 0;
  order.first_nan = is_float ? 2 * infinity + 2 : all;
  return order;
}

/// The order of keys of `type`: float, double, or an integer type of 8 to 64 bits.
#define CLSIFT_ORDER(type, direction) \
  clsift_make_order(sizeof(type), (type)0.5f != (type)0, (type)(-1) < (type)1, (direction))

// In the three macros below, `word` is the type of the second argument and of the result: ulong for
// 8-byte keys, else uint, with narrower keys zero-extended; or a vector of either. They evaluate
// their arguments more than once.

/// The code of the key with the bit pattern `bits`. Each pattern has a code of its own.
#define CLSIFT_ENCODE(word, bits, order)                                          \
  (((bits) ^ CLSIFT_DETAIL_SIGN_FLIP(word, bits, order) ^ (word)((order).flip)) - \
   (word)((order).nans_per_sign))

/// The bit pattern of the key with the given code.
#define CLSIFT_DECODE(word, code, order)     \
  (CLSIFT_DETAIL_UNWRAP(word, code, order) ^ \
   CLSIFT_DETAIL_SIGN_FLIP(word, CLSIFT_DETAIL_UNWRAP(word, code, order), order))

/// The lowest code that ties with `code`: the same for -0 and +0, and for all NaNs. A stable sort
/// compares these.
#define CLSIFT_TIE_CODE(word, code, order)                            \
  ((code) == (word)((order).second_zero) ? (word)((order).first_zero) \
                                         : min((word)(code), (word)((order).first_nan)))

// Names that start with CLSIFT_DETAIL_ or clsift_detail_ are not part of the API.

// OpenCL takes a shift count modulo the width, so 63 finds the sign in 32-bit words too.
#define CLSIFT_DETAIL_SIGN_FLIP(word, bits, order) (-((bits) >> 63) & (word)((order).negative_flip))

#define CLSIFT_DETAIL_UNWRAP(word, code, order) \
  (((code) + (word)((order).nans_per_sign)) ^ (word)((order).flip))

// The same on a key of `bytes` bytes held in a ulong. Where `bytes` is a constant, narrow keys cost
// only 32-bit operations.
CLSIFT_INLINE ulong clsift_detail_encode(ulong bits, uint bytes, clsift_order order) {
  return bytes == 8 ? CLSIFT_ENCODE(ulong, bits, order) : CLSIFT_ENCODE(uint, (uint)bits, order);
}

CLSIFT_INLINE ulong clsift_detail_decode(ulong code, uint bytes, clsift_order order) {
  return bytes == 8 ? CLSIFT_DECODE(ulong, code, order) : CLSIFT_DECODE(uint, (uint)code, order);
}

#endif
