// How the other headers sort on a CPU. Nothing here is part of the API.
//
// A CPU runs a group's work-items one after another, so sharing a sort among them gains nothing,
// and its compiler takes minutes over a long unrolled network. Here one work-item runs a bitonic
// sort, in loops, on vectors of eight words.
#ifndef CLSIFT_CPU_SORT_H
#define CLSIFT_CPU_SORT_H

#include "clsift/key_order.h"

// The room that `count` words need: the sort fills up their last vector.
#define CLSIFT_DETAIL_PADDED(count) (((count) + 7) / 8 * 8)

#if CLSIFT_DETAIL_ON_CPU

// Each lane meets the one that `partners` names. Of the two, that with `bit` in its number keeps
// the greater word. No vector is passed to min or max, since that makes some compilers warn.
#define CLSIFT_DETAIL_MEET(vector, own, partners, bit)                      \
  do {                                                                      \
    const vector other = own.partners;                                      \
    const vector lesser = own < other ? own : other;                        \
    const vector greater = own < other ? other : own;                       \
    own = ((vector)(0, 1, 2, 3, 4, 5, 6, 7) & bit) != 0 ? greater : lesser; \
  } while (0)

// Defines `void name(space word* words, uint count)`. Every comparator puts the lesser word first,
// so those that reach past the last vector can be left out.
#define CLSIFT_DETAIL_DEFINE_SORT(name, space, word)                              \
  CLSIFT_INLINE void name(space word* words, uint count) {                        \
    typedef word##8 __attribute__((aligned(sizeof(word)), may_alias)) unaligned;  \
    space unaligned* const vectors = (space unaligned*)words;                     \
    const uint size = (count + 7) / 8;                                            \
    for (uint i = count; i < 8 * size; ++i) words[i] = ~(word)0;                  \
    for (uint i = 0; i < size; ++i) {                                             \
      word##8 own = vectors[i];                                                   \
      CLSIFT_DETAIL_MEET(word##8, own, s10325476, 1);                             \
      CLSIFT_DETAIL_MEET(word##8, own, s32107654, 2);                             \
      CLSIFT_DETAIL_MEET(word##8, own, s10325476, 1);                             \
      CLSIFT_DETAIL_MEET(word##8, own, s76543210, 4);                             \
      CLSIFT_DETAIL_MEET(word##8, own, s23016745, 2);                             \
      CLSIFT_DETAIL_MEET(word##8, own, s10325476, 1);                             \
      vectors[i] = own;                                                           \
    }                                                                             \
    for (uint run = 1; run < size; run *= 2) {                                    \
      for (uint high = run; high < size; high = (high + 1) | run) {               \
        const uint low = high ^ (2 * run - 1);                                    \
        const word##8 first = vectors[low], second = vectors[high].s76543210;     \
        vectors[low] = first < second ? first : second;                           \
        vectors[high] = (first < second ? second : first).s76543210;              \
      }                                                                           \
      for (uint distance = run / 2; distance > 0; distance /= 2) {                \
        for (uint high = distance; high < size; high = (high + 1) | distance) {   \
          const word##8 first = vectors[high - distance], second = vectors[high]; \
          vectors[high - distance] = first < second ? first : second;             \
          vectors[high] = first < second ? second : first;                        \
        }                                                                         \
      }                                                                           \
      for (uint i = 0; i < size; ++i) {                                           \
        word##8 own = vectors[i];                                                 \
        CLSIFT_DETAIL_MEET(word##8, own, s45670123, 4);                           \
        CLSIFT_DETAIL_MEET(word##8, own, s23016745, 2);                           \
        CLSIFT_DETAIL_MEET(word##8, own, s10325476, 1);                           \
        vectors[i] = own;                                                         \
      }                                                                           \
    }                                                                             \
  }

#endif

#endif
