// Sorting keys, or keys with values, in a work-group's local memory.
//
//     local float keys[256];
//     local uint values[256];
//     local ulong scratch[CLSIFT_GROUP_SORT_PAIRS_SCRATCH(float, uint, 256)];
//     ...
//     CLSIFT_GROUP_SORT_PAIRS(float, uint, keys, values, 256, CLSIFT_ASCENDING, scratch);
//
// EVERY WORK-ITEM OF THE GROUP MUST MAKE THE CALL, with the same arguments. A sort holds barriers,
// and a barrier that only some work-items reach hangs the device or gives wrong results. The
// classic mistake is to sort inside `if (id < 128)`, or after some work-items have returned.
//
// A sort starts and ends with a barrier on local memory, so the caller needs none around it. The
// group may have any size and shape, and the count may be anything from 0; a compile-time constant
// is faster. NaNs go last in both directions, and keys keep their bit patterns.
//
// It is a merge sort in which each key finds its own place, so that all work-items stay busy: first
// among a few neighbours by counting, then in runs of twice the length by binary search.
#ifndef CLSIFT_GROUP_SORT_H
#define CLSIFT_GROUP_SORT_H

#include "clsift/key_order.h"

/// The length of the `local ulong` array that CLSIFT_GROUP_SORT needs for up to `count` keys. Its
/// contents don't matter, before or after. The length may change between releases.
#define CLSIFT_GROUP_SORT_SCRATCH(key_type, count) ((count) * sizeof(key_type) / 8 + 1)

/// The same for CLSIFT_GROUP_SORT_PAIRS.
#define CLSIFT_GROUP_SORT_PAIRS_SCRATCH(key_type, value_type, count) \
  (CLSIFT_GROUP_SORT_SCRATCH(key_type, count) + CLSIFT_GROUP_SORT_SCRATCH(value_type, count))

/// Sorts the first `count` elements of the local array `keys`. `key_type` is float, double, or an
/// integer type of 8 to 64 bits. `direction` is CLSIFT_ASCENDING or CLSIFT_DESCENDING.
#define CLSIFT_GROUP_SORT(key_type, keys, count, direction, scratch)              \
  do {                                                                            \
    local key_type* const clsift_detail_keys = (keys);                            \
    clsift_detail_group_sort(clsift_detail_keys, sizeof(key_type), 0, 0, (count), \
                             CLSIFT_ORDER(key_type, direction), (scratch));       \
  } while (0)

/// The same, and moves each element of the local array `values` with its key. `value_type` is any
/// scalar or vector type of 1, 2, 4 or 8 bytes. The sort is stable in both directions: keys that
/// tie, as -0 and +0 do and all NaNs do, stay in their order.
#define CLSIFT_GROUP_SORT_PAIRS(key_type, value_type, keys, values, count, direction, scratch) \
  do {                                                                                         \
    typedef char clsift_values_must_have_at_most_8_bytes[sizeof(value_type) <= 8 ? 1 : -1];    \
    local key_type* const clsift_detail_keys = (keys);                                         \
    local value_type* const clsift_detail_values = (values);                                   \
    (void)sizeof(clsift_values_must_have_at_most_8_bytes);                                     \
    clsift_detail_group_sort(clsift_detail_keys, sizeof(key_type), clsift_detail_values,       \
                             sizeof(value_type), (count), CLSIFT_ORDER(key_type, direction),   \
                             (scratch));                                                       \
  } while (0)

// Names that start with CLSIFT_DETAIL_ or clsift_detail_ are not part of the API. The functions
// take elements of any type with their size in bytes, which is a constant once they are inlined.

#ifndef CLSIFT_DETAIL_FIRST_RUN
#define CLSIFT_DETAIL_FIRST_RUN 8
#endif

typedef ushort __attribute__((may_alias)) clsift_detail_any16;
typedef uint __attribute__((may_alias)) clsift_detail_any32;
typedef ulong __attribute__((may_alias)) clsift_detail_any64;

CLSIFT_INLINE ulong clsift_detail_load(local const void* array, uint bytes, uint index) {
  if (bytes == 1) return ((local const uchar*)array)[index];
  if (bytes == 2) return ((local const clsift_detail_any16*)array)[index];
  if (bytes == 4) return ((local const clsift_detail_any32*)array)[index];
  return bytes == 8 ? ((local const clsift_detail_any64*)array)[index] : 0;
}

CLSIFT_INLINE void clsift_detail_store(local void* array, uint bytes, uint index, ulong bits) {
  if (bytes == 1) ((local uchar*)array)[index] = (uchar)bits;
  if (bytes == 2) ((local clsift_detail_any16*)array)[index] = (ushort)bits;
  if (bytes == 4) ((local clsift_detail_any32*)array)[index] = (uint)bits;
  if (bytes == 8) ((local clsift_detail_any64*)array)[index] = bits;
}

CLSIFT_INLINE bool clsift_detail_less(ulong left, ulong right, uint bytes) {
  return bytes == 8 ? left < right : (uint)left < (uint)right;
}

// The lowest and the highest code that tie with `code`.
CLSIFT_INLINE ulong2 clsift_detail_ties(ulong code, uint bytes, clsift_order order) {
  if (order.nans_per_sign == 0) return (ulong2)(code, code);
  if (!clsift_detail_less(code, order.first_nan, bytes))
    return (ulong2)(order.first_nan, ULONG_MAX);
  const bool zero = clsift_detail_less(code - order.first_zero, 2, bytes);
  return zero ? (ulong2)(order.first_zero, order.second_zero) : (ulong2)(code, code);
}

// Where the code at `index` belongs once its first run is sorted.
CLSIFT_INLINE uint clsift_detail_place_by_counting(local const void* codes, uint bytes, uint count,
                                                   uint index, ulong2 ties) {
  const uint start = index - index % CLSIFT_DETAIL_FIRST_RUN;
  uint place = start;
#pragma unroll
  for (uint i = 0; i < CLSIFT_DETAIL_FIRST_RUN; ++i) {
    if (count % CLSIFT_DETAIL_FIRST_RUN != 0 && start + i >= count) continue;
    const ulong other = clsift_detail_load(codes, bytes, start + i);
    const bool lower = clsift_detail_less(other, ties.x, bytes);
    const bool higher = clsift_detail_less(ties.y, other, bytes);
    place += lower || (!higher && i < index - start);
  }
  return place;
}

// Where the code at `index` belongs once its sorted run is merged with the neighbouring one.
CLSIFT_INLINE uint clsift_detail_place_by_search(local const void* codes, uint bytes, uint count,
                                                 uint run, uint index, ulong2 ties) {
  const bool second = (index & run) != 0;
  const uint start = (index & -run) ^ run;
  // The second run's codes go after their ties in the first. The sum wraps to 0 past the top code.
  const ulong bound = second ? ties.y + 1 : ties.x;
  const bool whole = (count & (2 * run - 1)) == 0;
  uint end = start;
#pragma unroll
  for (uint span = run; span > 0; span /= 2) {
    const uint step = (span + 1) / 2;
    const uint probe = whole ? end + step - 1 : min(end + step - 1, count - 1);
    if (clsift_detail_less(clsift_detail_load(codes, bytes, probe), bound, bytes)) end += step;
  }
  if (second && !clsift_detail_less(0, bound, bytes)) end = start + run;
  if (!whole) end = min(end, max(start, count));
  return (index & ~run) + end - start;
}

CLSIFT_INLINE void clsift_detail_group_sort(local void* keys, uint key_bytes, local void* values,
                                            uint value_bytes, uint count, clsift_order order,
                                            local ulong* scratch) {
  const uint width = get_local_size(0);
  const uint height = get_local_size(1);
  const uint items = width * height * (uint)get_local_size(2);
  const uint item =
      ((uint)get_local_id(2) * height + (uint)get_local_id(1)) * width + (uint)get_local_id(0);
  local void* const spare_keys = scratch;
  local void* const spare_values = scratch + ((count * key_bytes + 7) / 8);

  // Each round moves the elements to the other arrays; start where the last ends in the caller's.
  const uint rounds = 33 - clz((max(count, 1U) - 1) / CLSIFT_DETAIL_FIRST_RUN);
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 1
  for (uint i = item; i < count; i += items) {
    const ulong code =
        clsift_detail_encode(clsift_detail_load(keys, key_bytes, i), key_bytes, order);
    clsift_detail_store(rounds % 2 != 0 ? spare_keys : keys, key_bytes, i, code);
    if (rounds % 2 != 0) {
      clsift_detail_store(spare_values, value_bytes, i, clsift_detail_load(values, value_bytes, i));
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
  for (uint round = 0; round < rounds; ++round) {
    const bool from_spare = (rounds - round) % 2 != 0;
    local const void* const codes = from_spare ? spare_keys : keys;
    const uint run = CLSIFT_DETAIL_FIRST_RUN / 2 << round;
#pragma unroll 1
    for (uint i = item; i < count; i += items) {
      const ulong code = clsift_detail_load(codes, key_bytes, i);
      const ulong value = clsift_detail_load(from_spare ? spare_values : values, value_bytes, i);
      const ulong2 ties =
          value_bytes == 0 ? (ulong2)(code, code) : clsift_detail_ties(code, key_bytes, order);
      const uint place = round == 0
                             ? clsift_detail_place_by_counting(codes, key_bytes, count, i, ties)
                             : clsift_detail_place_by_search(codes, key_bytes, count, run, i, ties);
      clsift_detail_store(
          from_spare ? keys : spare_keys, key_bytes, place,
          round + 1 == rounds ? clsift_detail_decode(code, key_bytes, order) : code);
      clsift_detail_store(from_spare ? values : spare_values, value_bytes, place, value);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

#endif
