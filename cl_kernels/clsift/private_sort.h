// Sorting an array that belongs to one work-item, with a network of comparators.
//
// There is no barrier here, so any work-item may sort on its own. The count must be a compile-time
// constant: the network is unrolled, and the array stays in registers. The code grows a little
// faster than the count, so beyond some dozens of keys clsift/group_sort.h is the better choice.
// On a CPU, longer arrays are sorted in loops.
#ifndef CLSIFT_PRIVATE_SORT_H
#define CLSIFT_PRIVATE_SORT_H

#include "clsift/cpu_sort.h"
#include "clsift/key_order.h"

/// Sorts `keys[0]` to `keys[count - 1]`, where `count` is a constant from 1 to 256.
///
///     float window[9];
///     CLSIFT_PRIVATE_SORT(float, window, 9, CLSIFT_ASCENDING);
///
/// `type` is the keys' type: float, double, or an integer type of 8 to 64 bits. NaNs go last in
/// both directions, and keys keep their bit patterns.
#define CLSIFT_PRIVATE_SORT(type, keys, count, direction)                   \
  do {                                                                      \
    const clsift_order clsift_detail_order = CLSIFT_ORDER(type, direction); \
    if (CLSIFT_DETAIL_TAKES_LOOPS(type, keys, count)) {                     \
      CLSIFT_DETAIL_SORT_IN_LOOPS(type, keys, count, clsift_detail_order);  \
    } else if (sizeof(type) == 8) {                                         \
      CLSIFT_DETAIL_SORT_AS(ulong, type, keys, count, clsift_detail_order); \
    } else {                                                                \
      CLSIFT_DETAIL_SORT_AS(uint, type, keys, count, clsift_detail_order);  \
    }                                                                       \
  } while (0)

/// Puts the lesser of the variables `low` and `high` in `low`, and the greater in `high`. `word` is
/// their type: an integer type, or a vector of one, whose lanes are ordered each on its own.
#define CLSIFT_COMPARE_EXCHANGE(word, low, high)         \
  do {                                                   \
    const word clsift_detail_least = min((low), (high)); \
    (high) = max((low), (high));                         \
    (low) = clsift_detail_least;                         \
  } while (0)

/// Sorts `words[0]` to `words[count - 1]` in ascending order, by Batcher's odd-even merge sort.
/// `count` is a constant up to 256, and `word` is as for CLSIFT_COMPARE_EXCHANGE: with a vector
/// type, one work-item sorts one array in each lane.
#define CLSIFT_SORT_NETWORK(word, words, count)                                               \
  do {                                                                                        \
    (void)sizeof(struct { char clsift_count_must_be_at_most_256[(count) <= 256 ? 1 : -1]; }); \
    if (CLSIFT_DETAIL_ON_CPU && (count) > 64) {                                               \
      CLSIFT_DETAIL_ROLLED_NETWORK(word, words, count);                                       \
    } else {                                                                                  \
      CLSIFT_DETAIL_MERGE(word, words, count, 0);                                             \
      CLSIFT_DETAIL_MERGE(word, words, count, 1);                                             \
      CLSIFT_DETAIL_MERGE(word, words, count, 2);                                             \
      CLSIFT_DETAIL_MERGE(word, words, count, 3);                                             \
      CLSIFT_DETAIL_MERGE(word, words, count, 4);                                             \
      CLSIFT_DETAIL_MERGE(word, words, count, 5);                                             \
      CLSIFT_DETAIL_MERGE(word, words, count, 6);                                             \
      CLSIFT_DETAIL_MERGE(word, words, count, 7);                                             \
    }                                                                                         \
  } while (0)

// Names that start with CLSIFT_DETAIL_ or clsift_detail_ are not part of the API.

// Whether `low` is the lower input of a comparator, at one level of the merge of runs of 2^merge.
CLSIFT_INLINE bool clsift_detail_leads(int merge, int level, int low) {
  const int distance = (1 << merge) >> level;
  const bool same_merge = low >> (merge + 1) == (low + distance) >> (merge + 1);
  return same_merge && ((low & distance) == 0) == (level == 0);
}

#ifdef cl_intel_vec_len_hint
// Intel's compiler for CPUs crashes on an unrolled network of 32 words or more.
#define CLSIFT_DETAIL_UNROLLED(index, end) \
  _Pragma("unroll 1") for (int index = 0; index < (end); ++index)
#else
#define CLSIFT_DETAIL_UNROLLED(index, end) \
  _Pragma("unroll") for (int index = 0; index < (end); ++index)
#endif

// For a network that a CPU's compiler would take too long to unroll.
#define CLSIFT_DETAIL_ROLLED_NETWORK(word, words, count)                                    \
  _Pragma("unroll 1") for (int clsift_detail_step = 0; clsift_detail_step < 64;             \
                           ++clsift_detail_step) {                                          \
    const int clsift_detail_merge = clsift_detail_step / 8,                                 \
              clsift_detail_level = clsift_detail_step % 8;                                 \
    const int clsift_detail_gap = (1 << clsift_detail_merge) >> clsift_detail_level;        \
    if (clsift_detail_gap == 0 || 1 << clsift_detail_merge >= (int)(count)) continue;       \
    for (int clsift_detail_low = 0; clsift_detail_low < (int)(count)-clsift_detail_gap;     \
         ++clsift_detail_low) {                                                             \
      if (clsift_detail_leads(clsift_detail_merge, clsift_detail_level, clsift_detail_low)) \
        CLSIFT_COMPARE_EXCHANGE(word, (words)[clsift_detail_low],                           \
                                (words)[clsift_detail_low + clsift_detail_gap]);            \
    }                                                                                       \
  }

// The merges and their levels are spelt out, since nested loops take far longer to compile.
#define CLSIFT_DETAIL_MERGE(word, words, count, merge) \
  CLSIFT_DETAIL_LEVEL(word, words, count, merge, 0);   \
  CLSIFT_DETAIL_LEVEL(word, words, count, merge, 1);   \
  CLSIFT_DETAIL_LEVEL(word, words, count, merge, 2);   \
  CLSIFT_DETAIL_LEVEL(word, words, count, merge, 3);   \
  CLSIFT_DETAIL_LEVEL(word, words, count, merge, 4);   \
  CLSIFT_DETAIL_LEVEL(word, words, count, merge, 5);   \
  CLSIFT_DETAIL_LEVEL(word, words, count, merge, 6);   \
  CLSIFT_DETAIL_LEVEL(word, words, count, merge, 7)

#define CLSIFT_DETAIL_LEVEL(word, words, count, merge, level)                             \
  if ((level) <= (merge) && (1 << (merge)) < (int)(count))                                \
    CLSIFT_DETAIL_UNROLLED(clsift_detail_low, (int)(count) - ((1 << (merge)) >> (level))) \
  if (clsift_detail_leads(merge, level, clsift_detail_low))                               \
  CLSIFT_COMPARE_EXCHANGE(word, (words)[clsift_detail_low],                               \
                          (words)[clsift_detail_low + ((1 << (merge)) >> (level))])

#if CLSIFT_DETAIL_ON_CPU
CLSIFT_DETAIL_DEFINE_SORT(clsift_detail_sort_private_uint, private, uint)
CLSIFT_DETAIL_DEFINE_SORT(clsift_detail_sort_private_ulong, private, ulong)

#define CLSIFT_DETAIL_SORT_BITS(word, bits_type)                             \
  if (bytes == sizeof(bits_type)) {                                          \
    typedef bits_type __attribute__((may_alias)) bits;                       \
    word codes[256];                                                         \
    for (uint i = 0; i < count; ++i)                                         \
      codes[i] = CLSIFT_ENCODE(word, (word)((private bits*)keys)[i], order); \
    clsift_detail_sort_private_##word(codes, count);                         \
    for (uint i = 0; i < count; ++i)                                         \
      ((private bits*)keys)[i] = (bits)CLSIFT_DECODE(word, codes[i], order); \
  }

// Not inlined, since PoCL would put a copy of the codes on the stack for every work-item.
static __attribute__((noinline, unused)) void clsift_detail_sort_in_loops(private void* keys,
                                                                          uint bytes, uint count,
                                                                          clsift_order order) {
  CLSIFT_DETAIL_SORT_BITS(uint, uchar)
  CLSIFT_DETAIL_SORT_BITS(uint, ushort)
  CLSIFT_DETAIL_SORT_BITS(uint, uint)
  CLSIFT_DETAIL_SORT_BITS(ulong, ulong)
}

// `keys` may be anything else that takes an index, too.
#define CLSIFT_DETAIL_TAKES_LOOPS(type, keys, count) \
  ((count) > 24 && __builtin_types_compatible_p(__typeof__((keys) + 0), private type*))
#define CLSIFT_DETAIL_SORT_IN_LOOPS(type, keys, count, order)                                     \
  clsift_detail_sort_in_loops(                                                                    \
      __builtin_choose_expr(CLSIFT_DETAIL_TAKES_LOOPS(type, keys, count), keys, 0), sizeof(type), \
      count, order)
#else
#define CLSIFT_DETAIL_TAKES_LOOPS(type, keys, count) 0
#define CLSIFT_DETAIL_SORT_IN_LOOPS(type, keys, count, order)
#endif

// A key beside the unsigned integers that may have its size.
#define CLSIFT_DETAIL_PUN(type) \
  union {                       \
    type clsift_key;            \
    uchar clsift_bits8;         \
    ushort clsift_bits16;       \
    uint clsift_bits32;         \
    ulong clsift_bits64;        \
  }

#define CLSIFT_DETAIL_SORT_AS(word, type, keys, count, order)                               \
  word clsift_detail_codes[count];                                                          \
  CLSIFT_DETAIL_PUN(type) clsift_detail_pun;                                                \
  CLSIFT_DETAIL_UNROLLED(clsift_detail_at, (int)(count)) {                                  \
    clsift_detail_pun.clsift_key = (keys)[clsift_detail_at];                                \
    const ulong clsift_detail_bits = sizeof(type) == 1   ? clsift_detail_pun.clsift_bits8   \
                                     : sizeof(type) == 2 ? clsift_detail_pun.clsift_bits16  \
                                     : sizeof(type) == 4 ? clsift_detail_pun.clsift_bits32  \
                                                         : clsift_detail_pun.clsift_bits64; \
    clsift_detail_codes[clsift_detail_at] =                                                 \
        (word)clsift_detail_encode(clsift_detail_bits, sizeof(type), order);                \
  }                                                                                         \
  CLSIFT_SORT_NETWORK(word, clsift_detail_codes, count);                                    \
  CLSIFT_DETAIL_UNROLLED(clsift_detail_at, (int)(count)) {                                  \
    const ulong clsift_detail_bits =                                                        \
        clsift_detail_decode(clsift_detail_codes[clsift_detail_at], sizeof(type), order);   \
    if (sizeof(type) == 1) clsift_detail_pun.clsift_bits8 = (uchar)clsift_detail_bits;      \
    if (sizeof(type) == 2) clsift_detail_pun.clsift_bits16 = (ushort)clsift_detail_bits;    \
    if (sizeof(type) == 4) clsift_detail_pun.clsift_bits32 = (uint)clsift_detail_bits;      \
    if (sizeof(type) == 8) clsift_detail_pun.clsift_bits64 = clsift_detail_bits;            \
    (keys)[clsift_detail_at] = clsift_detail_pun.clsift_key;                                \
  }

#endif
