// Samples as unsigned keys of the same order. Every missing sample has the same, highest key.
#ifndef FILTER_GENERAL_KEYS_H
#define FILTER_GENERAL_KEYS_H

#include "clsift/key_order.h"
#include "common/rows.h"

#if REAL_BITS == 64
#define Key ulong
#else
#define Key uint
#endif

#define KEY_BITS REAL_BITS
#define KEY_ORDER CLSIFT_ORDER(REAL, CLSIFT_ASCENDING)
#define MISSING (~(Key)0)

// For the steps of a CPU's work-item: copies of them would only take long to compile.
#if GROUP_ITEMS == 1
#define STEP static __attribute__((noinline))
#else
#define STEP INLINE
#endif

INLINE Key key_of(REAL value) {
  const Key bits = JOIN(as_, Key)(value);
  const Key key = CLSIFT_ENCODE(Key, bits, KEY_ORDER);
  return key >= (Key)KEY_ORDER.first_nan ? MISSING : key;
}

INLINE REAL value_of(Key key) { return JOIN(as_, REAL)(CLSIFT_DECODE(Key, key, KEY_ORDER)); }

#endif
