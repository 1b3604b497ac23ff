// Code that reads the same for a scalar and for a vector of LANES values.
#ifndef SEARCH_LANES_H
#define SEARCH_LANES_H

#include "common/rows.h"

#if LANES == 1
#define LANES_OF(name) name
#define load_lanes(pointer) (*(pointer))
#define store_lanes(values, pointer) (*(pointer) = (values))
#else
#define LANES_OF(name) JOIN(name, LANES)
#define load_lanes(pointer) LANES_OF(vload)(0, pointer)
#define store_lanes(values, pointer) LANES_OF(vstore)(values, 0, pointer)
#endif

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

typedef LANES_OF(int) Ints;

#define LANE_NUMBERS ((Ints)(JOIN(COUNT_UP_, LANES)))

// The number of the lowest set bit, of which there must be one.
INLINE int lowest_bit(uint bits) { return 31 - clz(bits & (0u - bits)); }

#endif
