// Computes FAMILY neighbouring windows: sorts the core that they share, then halves the family
// again and again, each half taking in the further samples that its windows share. Both halves run
// the same code in a loop, which keeps the program small enough for the instruction cache.
//
// The header for each shape of kernel has the types Samples and Results, store_leaf, and these
// macros:
//   NETWORK                              What starts each generated function.
//   DECLARE_SAMPLES(name, count)
//   READ_SAMPLES(name, samples, first, offset, count)
//                                        Sets `name` to the samples from `first + offset` on. There
//                                        `first` is a multiple of LEAF, and `offset` is a constant.
#ifndef FILTER_NETWORK_TREE_H
#define FILTER_NETWORK_TREE_H

#include "filter/kept.h"
#if LANES > 1
#include "filter/network/in_lanes.h"
#else
#include "filter/network/in_tiles.h"
#endif
#if IS_MAD
#include "filter/sorted_mad.h"
#endif

// With FILLS_GAPS: stores a leaf's results, given FILLED_RANKS ranks of each of its windows.
INLINE void pick_results(const Reals* found, Results results, int first);

#define TERM(value) ((value)*TERM_SCALE)
#define ADD_TERM(sum, value) ((sum) + (value)*TERM_SCALE)

// The scale is a power of two, so a fused multiply-add gives the same bits.
#pragma OPENCL FP_CONTRACT ON
#include "generated.h"
#pragma OPENCL FP_CONTRACT OFF

#if FILLS_GAPS
#define RESULTS_A_WINDOW FILLED_RANKS
#elif IS_MAD
#define RESULTS_A_WINDOW WINDOW
#else
// One rank, two ranks, or the three parts of a Sum of lib/network/graph.hpp.
#define RESULTS_A_WINDOW (KEPT < 3 ? KEPT : 3)
#endif

// Each solve_N computes the N windows that start at sample `first`.
INLINE void JOIN(solve_, LEAF)(const Reals* state, Samples samples, Results results, int first) {
  DECLARE_SAMPLES(left, LEAF - 1);
  DECLARE_SAMPLES(right, LEAF - 1);
  READ_SAMPLES(left, samples, first, 0, LEAF - 1);
  READ_SAMPLES(right, samples, first, WINDOW, LEAF - 1);
  Reals found[LEAF * RESULTS_A_WINDOW];
  finish(state, left, right, found);
#if FILLS_GAPS
  pick_results(found, results, first);
#else
  Reals statistics[LEAF];
#pragma unroll
  for (int i = 0; i < LEAF; ++i) {
#if IS_MAD
    statistics[i] = mad_of_sorted(found + i * WINDOW, WINDOW, OMITS_NAN);
#elif KEPT == 1
    statistics[i] = found[i];
#elif KEPT == 2
    statistics[i] = BETWEEN_KEPT(found + 2 * i);
#else
    const Reals total = found[3 * i], if_all_equal = found[3 * i + 1], witness = found[3 * i + 2];
    statistics[i] = total == if_all_equal ? witness : MEAN_FROM_SUM(total);
#endif
  }
  store_leaf(results, first, statistics);
#endif
}

// The samples that one side of a family gains.
#define READ_GAINED(name, half_size)                              \
  DECLARE_SAMPLES(name, half_size);                               \
  if (side == 0) {                                                \
    READ_SAMPLES(name, samples, first, half_size - 1, half_size); \
  } else {                                                        \
    READ_SAMPLES(name, samples, first, WINDOW, half_size);        \
  }

#define DEFINE_SOLVE(size, half_size)                                                         \
  INLINE void solve_##size(const Reals* state, Samples samples, Results results, int first) { \
    _Pragma("unroll 1") for (int side = 0; side < 2; ++side) {                                \
      READ_GAINED(gained, half_size)                                                          \
      Reals half_state[STATE_SIZE_##half_size];                                               \
      halve_##size(state, gained, half_state);                                                \
      solve_##half_size(half_state, samples, results, first + side * half_size);              \
    }                                                                                         \
  }

#if LEAF < 8 && FAMILY >= 8
DEFINE_SOLVE(8, 4)
#endif
#if LEAF < 16 && FAMILY >= 16
DEFINE_SOLVE(16, 8)
#endif
#if LEAF < 32 && FAMILY >= 32
DEFINE_SOLVE(32, 16)
#endif
#if HALVES_FIRST
// Two halves' states take fewer registers than one with the whole family's.
INLINE void solve_64(const Reals* state, Samples samples, Results results, int first) {
  Reals own[STATE_SIZE_32], next[STATE_SIZE_32];
#pragma unroll 1
  for (int side = 1;; --side) {
    READ_GAINED(gained, 32)
    halve_64(state, gained, own);
    if (side == 0) break;
    UNROLLED
    for (int i = 0; i < STATE_SIZE_32; ++i) next[i] = own[i];
  }
#pragma unroll 1
  for (int side = 0;; ++side) {
    solve_32(own, samples, results, first + side * 32);
    if (side == 1) break;
    UNROLLED
    for (int i = 0; i < STATE_SIZE_32; ++i) own[i] = next[i];
  }
}
#elif FAMILY >= 64
DEFINE_SOLVE(64, 32)
#endif
#if FAMILY >= 128
DEFINE_SOLVE(128, 64)
#endif

// Sets results `first` to `first + FAMILY - 1`.
INLINE void solve_family(Samples samples, Results results, int first) {
  DECLARE_SAMPLES(core, WINDOW - FAMILY + 1);
  READ_SAMPLES(core, samples, first, FAMILY - 1, WINDOW - FAMILY + 1);
  Reals state[JOIN(STATE_SIZE_, FAMILY)];
  start(core, state);
  JOIN(solve_, FAMILY)(state, samples, results, first);
}

#endif
