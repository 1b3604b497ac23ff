// Ranks the samples of a tile, for one work-item: a stable radix sort of their keys, from the
// lowest digit. Keys of 64 bits take two rounds, one for each half.
#ifndef COMMON_RADIX_SORT_H
#define COMMON_RADIX_SORT_H

#include "common/keys.h"

#define DIGIT_BITS 11
#define DIGIT_VALUES (1 << DIGIT_BITS)
#define PASSES ((32 + DIGIT_BITS - 1) / DIGIT_BITS)
#define ROUNDS (REAL_BITS / 32)

// 32 bits of a key, above its position in the tile.
typedef ulong Entry;

INLINE uint digit_of(uint bits, int pass) { return (bits >> (DIGIT_BITS * pass)) % DIGIT_VALUES; }

NOINLINE void counts_to_starts(uint* counts, int length) {
  uint8 start = 0;
  for (int i = 0; i < length / 8; ++i) {
    const uint8 own = vload8(i, counts);
    uint8 sums = own + own.s00124456 * (uint8)(0, 1, 1, 1, 0, 1, 1, 1);
    sums += sums.s01014545 * (uint8)(0, 0, 1, 1, 0, 0, 1, 1);
    sums += sums.s33333333 * (uint8)(0, 0, 0, 0, 1, 1, 1, 1);
    vstore8(start + sums - own, i, counts);
    start += sums.s77777777;
  }
}

// Gives each rank its position or, if `sorted` is wanted too, each position its rank and each rank
// its sample. `scratch` holds two entries a sample.
INLINE void sort_samples(global const Real* samples, uint count, global Entry* scratch,
                         global uint* numbers, global Real* sorted, const bool wants_sorted) {
  global uint* const halves = numbers;
  global Entry* from = scratch;
  global Entry* to = scratch + count;
#pragma unroll
  for (int round = 0; round < ROUNDS; ++round) {
    for (size_t i = 0; i < count; ++i) halves[i] = key_of(samples[i]) >> (32 * round);
    uint starts[PASSES][DIGIT_VALUES];
    // Mesa is very slow to compile an initialiser of this size.
    for (int i = 0; i < DIGIT_VALUES; ++i) {
      for (int pass = 0; pass < PASSES; ++pass) starts[pass][i] = 0;
    }
    for (size_t i = 0; i < count; ++i) {
      const uint bits = halves[i];
#pragma unroll
      for (int pass = 0; pass < PASSES; ++pass) ++starts[pass][digit_of(bits, pass)];
    }
#pragma unroll
    for (int pass = 0; pass < PASSES; ++pass) {
      counts_to_starts(starts[pass], digit_of(UINT_MAX, pass) + 1);
#pragma unroll 2
      for (size_t i = 0; i < count; ++i) {
        const uint position = round + pass == 0 ? i : (uint)from[i];
        const Entry entry = pass == 0 ? ((Entry)halves[position] << 32) | position : from[i];
        const uint rank = starts[pass][digit_of(entry >> 32, pass)]++;
        if (round < ROUNDS - 1 || pass < PASSES - 1) {
          to[rank] = entry;
        } else if (wants_sorted) {
          numbers[position] = rank;
          sorted[rank] = samples[position];
        } else {
          numbers[rank] = position;
        }
      }
      global Entry* const filled = to;
      to = from;
      from = filled;
    }
  }
}

NOINLINE void rank_samples(global const Real* restrict samples, uint count,
                           global Entry* restrict scratch, global uint* restrict ranks,
                           global Real* restrict sorted) {
  sort_samples(samples, count, scratch, ranks, sorted, true);
}

NOINLINE void list_positions(global const Real* restrict samples, uint count,
                             global Entry* restrict scratch, global uint* restrict positions) {
  sort_samples(samples, count, scratch, positions, 0, false);
}

#endif
