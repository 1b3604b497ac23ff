// Code that reads the same for a scalar and for a vector of LANES values. A type with a plural
// name has so many lanes.
#ifndef COMMON_LANES_H
#define COMMON_LANES_H

#include "common/rows.h"

#ifndef LANES
#define LANES 1
#endif

#if LANES == 1
#define IN_LANES(name) name
#define load_lanes(pointer) (*(pointer))
#define store_lanes(values, pointer) (*(pointer) = (values))
#else
#define IN_LANES(name) JOIN(name, LANES)
#define load_lanes(pointer) IN_LANES(vload)(0, pointer)
#define store_lanes(values, pointer) IN_LANES(vstore)(values, 0, pointer)
#endif

// Reads a vector's lanes by a run-time index.
#define LANES_OF(type)  \
  union {               \
    IN_LANES(type) all; \
    type lane[LANES];   \
  }

// A vector in memory that is aligned only as its elements are. PoCL's vload and vstore often move
// one element at a time.
#define UNALIGNED_VECTOR(type, count) JOIN(type, count) __attribute__((aligned(sizeof(type))))
#define UNALIGNED(type) IN_LANES(type) __attribute__((aligned(sizeof(type))))

// Joins all lanes with an operator. Drivers for CPUs turn the built-in any() into a branch a lane.
#define FOLD_1(op, v) (v)
#define FOLD_2(op, v) ((v).lo op(v).hi)
#define FOLD_4(op, v) FOLD_2(op, FOLD_2(op, v))
#define FOLD_8(op, v) FOLD_2(op, FOLD_4(op, v))
#define FOLD_16(op, v) FOLD_2(op, FOLD_8(op, v))
#define FOLD_LANES(op, v) JOIN(FOLD_, LANES)(op, v)

#define COUNT_UP_1 0
#define COUNT_UP_2 COUNT_UP_1, 1
#define COUNT_UP_4 COUNT_UP_2, 2, 3
#define COUNT_UP_8 COUNT_UP_4, 4, 5, 6, 7
#define COUNT_UP_16 COUNT_UP_8, 8, 9, 10, 11, 12, 13, 14, 15

typedef IN_LANES(int) Ints;

#define LANE_NUMBERS ((Ints)(JOIN(COUNT_UP_, LANES)))

// The number of the lowest set bit, of which there must be one.
INLINE int lowest_bit(uint bits) { return 31 - clz(bits & (0u - bits)); }

// The number of the set bit that has `lower` others under it, likewise.
INLINE int nth_bit(uint bits, int lower) {
  int bit = 0;
#pragma unroll
  for (int width = 16; width > 0; width /= 2) {
    const int passed = popcount(bits & ((1U << (bit + width)) - 1));
    bit += passed <= lower ? width : 0;
  }
  return bit;
}

#ifdef INPUT
typedef INPUT Input;
typedef IN_LANES(INPUT) Inputs;
#endif

#endif
