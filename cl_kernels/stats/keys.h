// Keys: unsigned integers in the order of the values that they stand for, with NaNs highest.
//
// The host defines ELEMENT, the input's type, KEY_BITS, the width of the working type, and LANES,
// 1 or 16. A type with a plural name has so many lanes.
#ifndef STATS_KEYS_H
#define STATS_KEYS_H

#include "clsift/key_order.h"
#include "common/rows.h"

#if KEY_BITS == 32
#define REAL float
#define KEY uint
#else
#define REAL double
#define KEY ulong
#endif

#if LANES == 1
#define IN_LANES(type) type
#else
#define IN_LANES(type) JOIN(type, LANES)
#endif

typedef REAL Real;
typedef KEY Key;
typedef JOIN(KEY, 2) KeyPair;
typedef IN_LANES(REAL) Reals;
typedef IN_LANES(KEY) Keys;

#define ORDER CLSIFT_ORDER(Real, CLSIFT_ASCENDING)
#define FIRST_NAN_KEY ((Key)ORDER.first_nan)
#define LAST_KEY (~(Key)0)

// Follows the barriers that a kernel may skip. Without it, PoCL can make all work-items take the
// first one's branches after them.
#define LAST_BARRIER barrier(CLK_LOCAL_MEM_FENCE)

INLINE Keys keys_of(Reals values) {
  const Keys bits = JOIN(as_, IN_LANES(KEY))(values);
  return CLSIFT_ENCODE(Keys, bits, ORDER);
}

INLINE Reals values_of(Keys keys) {
  return JOIN(as_, IN_LANES(REAL))(CLSIFT_DECODE(Keys, keys, ORDER));
}

INLINE Real value_of(Key key) { return JOIN(as_, REAL)(CLSIFT_DECODE(Key, key, ORDER)); }

// 1 where the key is that of a number, 0 for NaN.
INLINE Keys one_per_number(Keys keys) { return keys < FIRST_NAN_KEY ? (Keys)1 : (Keys)0; }

INLINE Keys deviation_keys(Reals values, Reals center) { return keys_of(fabs(values - center)); }

#if LANES == 16
// Reads a vector's lanes by a run-time index.
#define LANES_OF(type)     \
  union {                  \
    JOIN(type, LANES) all; \
    type lane[LANES];      \
  }

// A vector in memory that is aligned only as its elements are. PoCL's vload and vstore often move
// one element at a time.
#define UNALIGNED(type) JOIN(type, LANES) __attribute__((aligned(sizeof(type))))
typedef UNALIGNED(ELEMENT) UnalignedElements;

INLINE Reals load_values(global const ELEMENT* first) {
  return JOIN(convert_, IN_LANES(REAL))(*(global const UnalignedElements*)first);
}

INLINE bool any_bit(uint16 bits) {
  const ulong4 half_size = as_ulong4(bits.lo | bits.hi);
  const ulong2 quarter = half_size.lo | half_size.hi;
  return (quarter.x | quarter.y) != 0;
}
#endif

#endif
