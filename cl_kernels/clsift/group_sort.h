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
// On a GPU it is a merge sort in which each key finds its own place, so that all work-items stay
// busy: first among a few neighbours by counting, then in runs of twice the length by binary
// search. On a CPU the first work-item does it all, with vectors.
#ifndef CLSIFT_GROUP_SORT_H
#define CLSIFT_GROUP_SORT_H

#include "clsift/cpu_sort.h"
#include "clsift/key_order.h"

/// The length of the `local ulong` array that CLSIFT_GROUP_SORT needs for up to `count` keys. Its
/// contents don't matter, before or after. The length may change between releases.
#define CLSIFT_GROUP_SORT_SCRATCH(key_type, count) CLSIFT_DETAIL_SCRATCH(sizeof(key_type), count)

/// The same for CLSIFT_GROUP_SORT_PAIRS.
#define CLSIFT_GROUP_SORT_PAIRS_SCRATCH(key_type, value_type, count) \
  CLSIFT_DETAIL_PAIRS_SCRATCH(sizeof(key_type), sizeof(value_type), count)

/// Sorts the first `count` elements of the local array `keys`. `key_type` is float, double, or an
/// integer type of 8 to 64 bits. `direction` is CLSIFT_ASCENDING or CLSIFT_DESCENDING.
#define CLSIFT_GROUP_SORT(key_type, keys, count, direction, scratch)                    \
  do {                                                                                  \
    enum { clsift_detail_constant = CLSIFT_DETAIL_IS_CONSTANT(count) };                 \
    local key_type* const clsift_detail_keys = (keys);                                  \
    clsift_detail_group_sort(clsift_detail_keys, sizeof(key_type), 0, 0, (count),       \
                             clsift_detail_constant, CLSIFT_ORDER(key_type, direction), \
                             (scratch));                                                \
  } while (0)

/// The same, and moves each element of the local array `values` with its key. `value_type` is any
/// scalar or vector type of 1, 2, 4 or 8 bytes. The sort is stable in both directions: keys that
/// tie, as -0 and +0 do and all NaNs do, stay in their order.
#define CLSIFT_GROUP_SORT_PAIRS(key_type, value_type, keys, values, count, direction, scratch) \
  do {                                                                                         \
    typedef char clsift_values_must_have_at_most_8_bytes[sizeof(value_type) <= 8 ? 1 : -1];    \
    enum { clsift_detail_constant = CLSIFT_DETAIL_IS_CONSTANT(count) };                        \
    local key_type* const clsift_detail_keys = (keys);                                         \
    local value_type* const clsift_detail_values = (values);                                   \
    (void)sizeof(clsift_values_must_have_at_most_8_bytes);                                     \
    clsift_detail_group_sort(clsift_detail_keys, sizeof(key_type), clsift_detail_values,       \
                             sizeof(value_type), (count), clsift_detail_constant,              \
                             CLSIFT_ORDER(key_type, direction), (scratch));                    \
  } while (0)

// Names that start with CLSIFT_DETAIL_ or clsift_detail_ are not part of the API. The functions
// take elements of any type with their size in bytes, which is a constant once they are inlined.

typedef ushort CLSIFT_DETAIL_ATTRIBUTE((may_alias)) clsift_detail_any16;
typedef uint CLSIFT_DETAIL_ATTRIBUTE((may_alias)) clsift_detail_any32;
typedef ulong CLSIFT_DETAIL_ATTRIBUTE((may_alias)) clsift_detail_any64;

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

#if CLSIFT_DETAIL_ON_CPU

#define CLSIFT_DETAIL_SCRATCH(key_bytes, count) \
  (CLSIFT_DETAIL_PADDED(count) / ((key_bytes) == 8 ? 1 : 2) + 1)
#define CLSIFT_DETAIL_PAIRS_SCRATCH(key_bytes, value_bytes, count) \
  (CLSIFT_DETAIL_PADDED(count) / 2 * 3 + 1)

CLSIFT_DETAIL_DEFINE_SORT(clsift_detail_sort_local_uint, local, uint)
CLSIFT_DETAIL_DEFINE_SORT(clsift_detail_sort_local_ulong, local, ulong)

CLSIFT_INLINE ulong clsift_detail_code_at(local const void* keys, uint bytes, uint index,
                                          clsift_order order) {
  return clsift_detail_encode(clsift_detail_load(keys, bytes, index), bytes, order);
}

CLSIFT_INLINE void clsift_detail_sort_keys(local void* keys, uint bytes, uint count,
                                           clsift_order order, local ulong* codes) {
  const uint code_bytes = bytes == 8 ? 8 : 4;
  for (uint i = 0; i < count; ++i)
    clsift_detail_store(codes, code_bytes, i, clsift_detail_code_at(keys, bytes, i, order));
  if (bytes == 8) clsift_detail_sort_local_ulong(codes, count);
  if (bytes != 8) clsift_detail_sort_local_uint((local uint*)codes, count);
  for (uint i = 0; i < count; ++i) {
    const ulong code = clsift_detail_load(codes, code_bytes, i);
    clsift_detail_store(keys, bytes, i, clsift_detail_decode(code, bytes, order));
  }
}

// Brings the element at `sources[i]` to place `i`.
CLSIFT_INLINE void clsift_detail_gather(local void* array, uint bytes, uint count,
                                        local const clsift_detail_any32* sources,
                                        local void* spare) {
  for (uint i = 0; i < count; ++i)
    clsift_detail_store(spare, bytes, i, clsift_detail_load(array, bytes, sources[i]));
  for (uint i = 0; i < count; ++i)
    clsift_detail_store(array, bytes, i, clsift_detail_load(spare, bytes, i));
}

// A word is 32 bits of a code above a place, which makes the sort stable. So keys of 8 bytes can
// take two passes, the low half first.
CLSIFT_INLINE void clsift_detail_sort_pairs(local void* keys, uint key_bytes, local void* values,
                                            uint value_bytes, uint count, clsift_order order,
                                            local ulong* words) {
  local clsift_detail_any32* const sources =
      (local clsift_detail_any32*)(words + CLSIFT_DETAIL_PADDED(count));
  for (uint i = 0; i < count; ++i) {
    const ulong code = clsift_detail_code_at(keys, key_bytes, i, order);
    words[i] = CLSIFT_TIE_CODE(ulong, code, order) << 32 | i;
  }
  clsift_detail_sort_local_ulong(words, count);
  if (key_bytes == 8) {
    for (uint i = 0; i < count; ++i) {
      sources[i] = (uint)words[i];
      const ulong code = clsift_detail_code_at(keys, key_bytes, sources[i], order);
      words[i] = CLSIFT_TIE_CODE(ulong, code, order) >> 32 << 32 | i;
    }
    clsift_detail_sort_local_ulong(words, count);
    for (uint i = 0; i < count; ++i) words[i] = sources[(uint)words[i]];
  }
  for (uint i = 0; i < count; ++i) sources[i] = (uint)words[i];
  clsift_detail_gather(keys, key_bytes, count, sources, words);
  clsift_detail_gather(values, value_bytes, count, sources, words);
}

CLSIFT_INLINE void clsift_detail_group_sort(local void* keys, uint key_bytes, local void* values,
                                            uint value_bytes, uint count, bool count_is_constant,
                                            clsift_order order, local ulong* scratch) {
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((get_local_id(0) | get_local_id(1) | get_local_id(2)) == 0) {
    if (value_bytes == 0) clsift_detail_sort_keys(keys, key_bytes, count, order, scratch);
    if (value_bytes != 0)
      clsift_detail_sort_pairs(keys, key_bytes, values, value_bytes, count, order, scratch);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

#else

#define CLSIFT_DETAIL_SCRATCH(key_bytes, count) ((count) * (key_bytes) / 8 + 1)
#define CLSIFT_DETAIL_PAIRS_SCRATCH(key_bytes, value_bytes, count) \
  (CLSIFT_DETAIL_SCRATCH(key_bytes, count) + CLSIFT_DETAIL_SCRATCH(value_bytes, count))

#define CLSIFT_DETAIL_FIRST_RUN 16

// A loop that is unrolled if its length is known. Compilers warn of a request they cannot meet.
#define CLSIFT_DETAIL_FOR(known, control, body) \
  if (known) {                                  \
    _Pragma("unroll") for control body;         \
  } else {                                      \
    for                                         \
      control body;                             \
  }

CLSIFT_INLINE bool clsift_detail_less(ulong left, ulong right, uint bytes) {
  return bytes == 8 ? left < right : (uint)left < (uint)right;
}

// A group's arrays. Each round moves the elements to the other pair of them.
typedef struct {
  local void* keys;
  local void* values;
} clsift_detail_arrays;

typedef struct {
  uint key_bytes;
  uint value_bytes;  // 0 for keys alone.
  uint count;
  bool count_is_constant;
  clsift_order order;
  uint item;
  uint items;
} clsift_detail_job;

// The codes that tie with one code: from `first` to just before `end`, which wraps to 0 at the top.
typedef struct {
  ulong first;
  ulong end;
} clsift_detail_ties;

CLSIFT_INLINE clsift_detail_ties clsift_detail_ties_of(ulong code, clsift_detail_job job) {
  clsift_detail_ties ties = {code, code + 1};
  if (job.value_bytes == 0 || job.order.nans_per_sign == 0) return ties;
  const bool zero = clsift_detail_less(code - job.order.first_zero, 2, job.key_bytes);
  const bool nan = !clsift_detail_less(code, job.order.first_nan, job.key_bytes);
  if (zero || nan) {
    ties.first = zero ? job.order.first_zero : job.order.first_nan;
    ties.end = zero ? job.order.second_zero + 1 : 0;
  }
  return ties;
}

// Where the code at `index` belongs once its first run is sorted.
CLSIFT_INLINE uint clsift_detail_place_by_counting(local const void* codes, uint index,
                                                   clsift_detail_ties ties, clsift_detail_job job) {
  const uint before = index % CLSIFT_DETAIL_FIRST_RUN;
  const uint start = index - before;
  uint place = clsift_detail_less(0, ties.end, job.key_bytes) ? start : index;
#pragma unroll
  for (uint i = 0; i < CLSIFT_DETAIL_FIRST_RUN; ++i) {
    if (job.count % CLSIFT_DETAIL_FIRST_RUN != 0 && start + i >= job.count) continue;
    const ulong other =
        clsift_detail_load((local const uchar*)codes + start * job.key_bytes, job.key_bytes, i);
    if (clsift_detail_less(other, i < before ? ties.end : ties.first, job.key_bytes)) ++place;
  }
  return place;
}

// One step of a binary search: moves `end` on by `step` codes if all of those are under `bound`.
// Past the last code it reads that one again. `end` counts bytes, which saves a multiplication.
CLSIFT_INLINE uint clsift_detail_search_step(local const void* codes, uint end, uint step,
                                             ulong bound, bool ragged, clsift_detail_job job) {
  const uint next = end + step * job.key_bytes;
  const uint probe = ragged ? min(next, job.count * job.key_bytes) : next;
  const ulong last =
      clsift_detail_load((local const uchar*)codes + probe - job.key_bytes, job.key_bytes, 0);
  return clsift_detail_less(last, bound, job.key_bytes) ? next : end;
}

// Where the code at `index` belongs once its sorted run is merged with the neighbouring one. The
// second run's codes go after their ties in the first.
CLSIFT_INLINE uint clsift_detail_place_by_search(local const void* codes, uint run, uint index,
                                                 clsift_detail_ties ties, clsift_detail_job job) {
  const bool second = (index & run) != 0;
  const bool ragged = !job.count_is_constant || job.count % (2 * run) != 0;
  const uint start = (index & -run) ^ run;
  const ulong bound = second ? ties.end : ties.first;
  uint end_byte = start * job.key_bytes;
  CLSIFT_DETAIL_FOR(
      job.count_is_constant, (uint span = run; span > 0; span /= 2),
      end_byte = clsift_detail_search_step(codes, end_byte, (span + 1) / 2, bound, ragged, job))
  uint end = end_byte / job.key_bytes;
  if (second && !clsift_detail_less(0, bound, job.key_bytes)) end = start + run;
  if (ragged) end = min(end, max(start, job.count));
  return (index & ~run) + end - start;
}

// Round 0 sorts the first runs, each later one merges them in pairs, and the last decodes the keys.
CLSIFT_INLINE void clsift_detail_round(clsift_detail_arrays own, clsift_detail_arrays spare,
                                       uint round, uint rounds, clsift_detail_job job) {
  const bool from_spare = (rounds - round) % 2 != 0;
  local const void* const codes = from_spare ? spare.keys : own.keys;
  const uint run = CLSIFT_DETAIL_FIRST_RUN / 2 << round;
#pragma unroll 1
  for (uint i = job.item; i < job.count; i += job.items) {
    const ulong code = clsift_detail_load(codes, job.key_bytes, i);
    const ulong value =
        clsift_detail_load(from_spare ? spare.values : own.values, job.value_bytes, i);
    const clsift_detail_ties ties = clsift_detail_ties_of(code, job);
    const uint place = round == 0 ? clsift_detail_place_by_counting(codes, i, ties, job)
                                  : clsift_detail_place_by_search(codes, run, i, ties, job);
    const ulong key =
        round + 1 == rounds ? clsift_detail_decode(code, job.key_bytes, job.order) : code;
    clsift_detail_store(from_spare ? own.keys : spare.keys, job.key_bytes, place, key);
    clsift_detail_store(from_spare ? own.values : spare.values, job.value_bytes, place, value);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

CLSIFT_INLINE uint clsift_detail_rounds(uint count, bool count_is_constant) {
  const uint last_run = count > 0 ? (count - 1) / CLSIFT_DETAIL_FIRST_RUN : 0;
  if (!count_is_constant) return 33 - clz(last_run);
  // Some drivers fold clz too late for the rounds to be unrolled.
  uint rounds = 1;
#pragma unroll
  for (uint bit = 0; bit < 32; ++bit) rounds += (last_run >> bit) != 0;
  return rounds;
}

CLSIFT_INLINE void clsift_detail_group_sort(local void* keys, uint key_bytes, local void* values,
                                            uint value_bytes, uint count, bool count_is_constant,
                                            clsift_order order, local ulong* scratch) {
  const uint width = get_local_size(0);
  const uint height = get_local_size(1);
  const uint item =
      ((uint)get_local_id(2) * height + (uint)get_local_id(1)) * width + (uint)get_local_id(0);
  const uint items = width * height * (uint)get_local_size(2);
  const clsift_detail_job job = {key_bytes, value_bytes, count, count_is_constant,
                                 order,     item,        items};
  const clsift_detail_arrays own = {keys, values};
  const clsift_detail_arrays spare = {scratch, scratch + (count * key_bytes + 7) / 8};
  const uint rounds = clsift_detail_rounds(count, count_is_constant);

  // The codes start where the last round will end in the caller's arrays.
  const bool starts_spare = rounds % 2 != 0;
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 1
  for (uint i = item; i < count; i += items) {
    const ulong code =
        clsift_detail_encode(clsift_detail_load(keys, key_bytes, i), key_bytes, order);
    clsift_detail_store(starts_spare ? spare.keys : keys, key_bytes, i, code);
    if (starts_spare) {
      clsift_detail_store(spare.values, value_bytes, i, clsift_detail_load(values, value_bytes, i));
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  CLSIFT_DETAIL_FOR(count_is_constant, (uint round = 0; round < rounds; ++round),
                    clsift_detail_round(own, spare, round, rounds, job))
  // PoCL miscompiles the caller's branches after a barrier in a loop, unless one more follows it.
  if (!count_is_constant) barrier(CLK_LOCAL_MEM_FENCE);
}

#endif

#endif
