// Finds a rank in each window of a *patch*, for any footprint. It walks up the sorted samples of a
// tile, and each output counts down at those that its window holds.
//
// A sample's *place* is its number in the tile, so the dimension doesn't matter. The host's table
// has a word for each distance from a patch's first place to a sample's, with a bit for each of the
// patch's outputs that holds the sample. The outputs' numbers are kept likewise, a word for each
// binary digit, so that one operation serves them all.
#ifndef FILTER2D_WALK_H
#define FILTER2D_WALK_H

#include "common/lanes.h"
#include "filter2d/arguments.h"

typedef IN_LANES(uint) Bits;

// Of a number with a sign, of a place in a block, and of a count of a block's samples.
#define DIGITS 16
#define BLOCK_DIGITS 5
#define COUNT_DIGITS (BLOCK_DIGITS + 1)

#if LANES > 1
typedef UNALIGNED(uint) LooseBits;
typedef global const uint* Places;
#define RANK_DIGITS WALK_RANK_BITS
#else
typedef uint LooseBits;
typedef const uint* Places;
#define RANK_DIGITS 12
#endif

typedef struct {
  Bits to_pass[DIGITS];  // Negative once the rank is found.
  // The block that it is in. Under that, what was to pass before the block, and in the end the
  // rank's place in the block.
  Bits found[RANK_DIGITS];
  Bits holders[BLOCK_RANKS];  // For that block.
} Walk;

// From words that have number j in the lower half and number 16 + j in the upper one, to words for
// each digit, or back.
INLINE void transpose_digits(Bits* words) {
  uint mask = 0x00FF00FF;
#pragma unroll
  for (int shift = DIGITS / 2; shift > 0; shift /= 2) {
    UNROLLED
    for (int i = 0; i < DIGITS; ++i) {
      if ((i & shift) != 0) continue;
      const Bits first = words[i], second = words[i + shift];
      words[i] = (first & mask) | ((second << shift) & ~mask);
      words[i + shift] = ((first >> shift) & mask) | (second & ~mask);
    }
    mask ^= mask << (shift / 2);
  }
}

// Gives the carry.
INLINE Bits add_two(Bits* sum, Bits a, Bits b) {
  const Bits differing = a ^ b, carry = (differing & *sum) | (~differing & a);
  *sum ^= differing;
  return carry;
}

// Gives the borrow.
INLINE Bits subtract(Bits* number, const int digits, const Bits* less, const int less_digits) {
  Bits borrow = 0;
#pragma unroll
  for (int i = 0; i < digits; ++i) {
    const Bits own = number[i], other = i < less_digits ? less[i] : (Bits)0;
    number[i] = own ^ other ^ borrow;
    borrow = (~own & (other | borrow)) | (other & borrow);
  }
  return borrow;
}

INLINE Bits holders_of(global const uint* table, uint place) {
  return *(global const LooseBits*)(table - place);
}

// Counts down by the samples of a block. The outputs of `keeping` note their bits in `holders`.
INLINE void subtract_block(Bits* number, global const uint* table, Places places, Bits* holders,
                           const bool keeps, Bits keeping) {
  Bits count[COUNT_DIGITS], waiting[BLOCK_DIGITS];
#pragma unroll
  for (int i = 0; i < BLOCK_DIGITS; ++i) count[i] = waiting[i] = 0;
  UNROLLED
  for (int pair = 0; pair < BLOCK_RANKS / 2; ++pair) {
    const Bits a = holders_of(table, places[2 * pair]), b = holders_of(table, places[2 * pair + 1]);
    if (keeps) {
      holders[2 * pair] = (holders[2 * pair] & ~keeping) | (a & keeping);
      holders[2 * pair + 1] = (holders[2 * pair + 1] & ~keeping) | (b & keeping);
    }
    // A carry waits for the next one of its weight, as in counting the pairs.
    Bits carry = add_two(count, a, b);
#pragma unroll
    for (int digit = 1; digit < BLOCK_DIGITS; ++digit) {
      const int lower = (1 << digit) - 1;
      if ((pair & lower) == lower) carry = add_two(count + digit, waiting[digit], carry);
      if ((pair & lower) == lower / 2) waiting[digit] = carry;
    }
    count[BLOCK_DIGITS] = carry;
  }
  subtract(number, DIGITS, count, COUNT_DIGITS);
}

// `to_pass` is set, as numbers.
INLINE void start_walk(Walk* walk) {
  transpose_digits(walk->to_pass);
#pragma unroll
  for (int i = 0; i < RANK_DIGITS; ++i) walk->found[i] = 0;
  UNROLLED
  for (int i = 0; i < BLOCK_RANKS; ++i) walk->holders[i] = 0;
}

INLINE bool has_arrived(const Walk* walk) {
  return FOLD_LANES(&, walk->to_pass[DIGITS - 1]) == ~0U;
}

// `table` is at the patch's first place, and `places` are the block's. False means that no output
// has arrived in it. A CPU then skips the rest, but a GPU's work-items would seldom agree to.
INLINE bool walk_block(Walk* walk, global const uint* table, Places places, uint block) {
  const Bits open = ~walk->to_pass[DIGITS - 1];
  Bits before[BLOCK_DIGITS];
#pragma unroll
  for (int i = 0; i < BLOCK_DIGITS; ++i) before[i] = walk->to_pass[i];
  subtract_block(walk->to_pass, table, places, walk->holders, LANES == 1, open);
  const Bits arriving = open & walk->to_pass[DIGITS - 1];
#if LANES > 1
  if (FOLD_LANES(|, arriving) == 0) return false;
#pragma unroll 8
  for (int i = 0; i < BLOCK_RANKS; ++i) walk->holders[i] |= holders_of(table, places[i]) & arriving;
#endif
#pragma unroll
  for (int i = 0; i < RANK_DIGITS; ++i) {
    walk->found[i] |=
        arriving & (i < BLOCK_DIGITS ? before[i] : (Bits)(0U - ((block * BLOCK_RANKS >> i) & 1)));
  }
  return true;
}

// Goes through the kept blocks once more, sample by sample.
INLINE void end_walk(Walk* walk) {
  Bits left[BLOCK_DIGITS], open = ~0U;
#pragma unroll
  for (int digit = 0; digit < BLOCK_DIGITS; ++digit)
    left[digit] = walk->found[digit], walk->found[digit] = 0;
  UNROLLED
  for (int i = 0; i < BLOCK_RANKS; ++i) {
    const Bits arriving = open & subtract(left, BLOCK_DIGITS, walk->holders + i, 1);
    open ^= arriving;
#pragma unroll
    for (int digit = 0; digit < BLOCK_DIGITS; ++digit) {
      if (((i >> digit) & 1) != 0) walk->found[digit] |= arriving;
    }
  }
}

#endif
