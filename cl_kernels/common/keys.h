// The working type, of REAL_BITS, and its keys: unsigned integers in the order of the values that
// they stand for, with NaNs highest.
#ifndef COMMON_KEYS_H
#define COMMON_KEYS_H

#include "clsift/key_order.h"
#include "common/lanes.h"

// The names in capitals can be pasted.
#if REAL_BITS == 32
#define REAL float
#define KEY uint
#define SIGNED_KEY int
#define REAL_MAX FLT_MAX
#define REAL_DIGITS FLT_MANT_DIG
#else
#define REAL double
#define KEY ulong
#define SIGNED_KEY long
#define REAL_MAX DBL_MAX
#define REAL_DIGITS DBL_MANT_DIG
#endif

typedef REAL Real;
typedef KEY Key;
typedef JOIN(KEY, 2) KeyPair;
typedef IN_LANES(REAL) Reals;
typedef IN_LANES(KEY) Keys;

#define TO_REALS JOIN(convert_, IN_LANES(REAL))

#define KEY_ORDER CLSIFT_ORDER(Real, CLSIFT_ASCENDING)
#define FIRST_NAN_KEY ((Key)KEY_ORDER.first_nan)
#define LAST_KEY (~(Key)0)

INLINE Key bits_of(Real value) { return JOIN(as_, KEY)(value); }
INLINE Real real_of(Key bits) { return JOIN(as_, REAL)(bits); }

INLINE Keys keys_of(Reals values) {
  const Keys bits = JOIN(as_, IN_LANES(KEY))(values);
  return CLSIFT_ENCODE(Keys, bits, KEY_ORDER);
}

INLINE Reals values_of(Keys keys) {
  return JOIN(as_, IN_LANES(REAL))(CLSIFT_DECODE(Keys, keys, KEY_ORDER));
}

INLINE Real value_of(Key key) { return real_of(CLSIFT_DECODE(Key, key, KEY_ORDER)); }

INLINE Real value_or_infinity(Key key) { return value_of(min(key, FIRST_NAN_KEY - 1)); }

// Every missing sample has the same, highest key.
#define MISSING LAST_KEY

INLINE Key key_of(Real sample) {
  const Key key = CLSIFT_ENCODE(Key, bits_of(sample), KEY_ORDER);
  return key >= FIRST_NAN_KEY ? MISSING : key;
}

// 1 where the key is that of a number, 0 for NaN.
INLINE Keys one_per_number(Keys keys) { return keys < FIRST_NAN_KEY ? (Keys)1 : (Keys)0; }

INLINE Keys deviation_keys(Reals values, Reals center) { return keys_of(fabs(values - center)); }

#endif
