// The steps of sort/merge.cl for CPUs. In `codes` a vector of the highest code follows each
// segment.
#ifndef SORT_LANE_MERGE_H
#define SORT_LANE_MERGE_H

#include "clsift/private_sort.h"
#include "sort/merge_path.h"
#include "sort/vectors.h"

#define CODE_SLOTS (GROUP_KEYS + 2 * LANES)
#define SOURCE_SLOT(index) (index)

INLINE void load_segment(local CODE* codes, global const uchar* keys, Block row, long start,
                         size_t count, clsift_order order) {
  size_t i = 0;
  for (; row.step == 1 && i + LANES <= count; i += LANES) {
    const WORDS bits = load_adjacent(keys, KEY_BYTES, row.start + start + i);
    vstore8(SORT_CODE(WORDS, bits, order), 0, codes + i);
  }
  for (; i < count; ++i) codes[i] = code_at(keys, row, start + i, order);
  vstore8(~(WORDS)0, 0, codes + count);
}

INLINE void load_codes(local CODE* codes, global const uchar* keys, Block row, Segments segments,
                       uint item, clsift_order order) {
  load_segment(codes, keys, row, segments.first_start, segments.first_count, order);
  load_segment(codes + segments.first_count + LANES, keys, row, segments.second_start,
               segments.count - segments.first_count, order);
}

// Where in `codes` each chain starts in the first and in the second segment.
INLINE void start_chains(local const CODE* codes, Segments segments, size_t* firsts,
                         size_t* seconds) {
  const uint second_start = segments.first_count + LANES;
  for (uint chain = 0; chain < CHAINS; ++chain) {
    const uint outputs = min(chain * CHAIN_KEYS, segments.count);
    firsts[chain] = split_codes(codes, segments.first_count, codes + second_start,
                                segments.count - segments.first_count, outputs);
    seconds[chain] = second_start + outputs - firsts[chain];
  }
}

// Merges two sorted vectors by a bitonic network. Each level gathers the lower inputs of its
// comparators in one vector and the higher in the other.
INLINE void merge_vectors(WORDS* low, WORDS* high) {
  WORDS a = (*low).s76543210;
  WORDS b = *high;
  CLSIFT_COMPARE_EXCHANGE(WORDS, a, b);
  WORDS c = (WORDS)(a.lo, b.lo);
  WORDS d = (WORDS)(a.hi, b.hi);
  CLSIFT_COMPARE_EXCHANGE(WORDS, c, d);
#pragma unroll
  for (int level = 0; level < 2; ++level) {
    a = (WORDS)(c.s0, d.s0, c.s1, d.s1, c.s4, d.s4, c.s5, d.s5);
    b = (WORDS)(c.s2, d.s2, c.s3, d.s3, c.s6, d.s6, c.s7, d.s7);
    c = min(a, b);
    d = max(a, b);
  }
  *low = (WORDS)(c.s0, d.s0, c.s1, d.s1, c.s2, d.s2, c.s3, d.s3);
  *high = (WORDS)(c.s4, d.s4, c.s5, d.s5, c.s6, d.s6, c.s7, d.s7);
}

INLINE void store_keys(global uchar* sorted_keys, Block row, size_t output, size_t count,
                       WORDS bits) {
  if (row.step == 1 && output + LANES <= count) {
    store_adjacent(sorted_keys, KEY_BYTES, row.start + output, convert_ulong8(bits));
    return;
  }
  CODE each[LANES];
  vstore8(bits, 0, each);
#pragma unroll 1
  for (size_t i = output; i < min(output + LANES, count); ++i) {
    store_element(sorted_keys, KEY_BYTES, row.start + i * row.step, each[i - output]);
  }
}

// A chain holds back the higher half of what it has read, and merges that with the next vector of
// the segment whose next code is lower.
INLINE void merge_keys(local const CODE* codes, global uchar* sorted_keys, Block row,
                       Segments segments, uint item, clsift_order order) {
  const size_t first_end = segments.first_count;
  const size_t second_end = segments.count + LANES;
  size_t firsts[CHAINS];
  size_t seconds[CHAINS];
  WORDS held[CHAINS];
  start_chains(codes, segments, firsts, seconds);
#pragma unroll
  for (int chain = 0; chain < CHAINS; ++chain) {
    held[chain] = vload8(0, codes + firsts[chain]);
    firsts[chain] = min(firsts[chain] + LANES, first_end);
  }
  for (size_t i = 0; i < CHAIN_KEYS; i += LANES) {
#pragma unroll
    for (int chain = 0; chain < CHAINS; ++chain) {
      const size_t first = firsts[chain];
      const size_t second = seconds[chain];
      // The first step must read the second segment, whose codes may be the lowest of all.
      const size_t from_second = -(size_t)(i == 0 || codes[second] < codes[first]);
      WORDS next = vload8(0, codes + first + ((second - first) & from_second));
      firsts[chain] = min(first + (LANES & ~from_second), first_end);
      seconds[chain] = min(second + (LANES & from_second), second_end);
      merge_vectors(&next, &held[chain]);
      store_keys(sorted_keys, row, chain * CHAIN_KEYS + i, segments.count,
                 CLSIFT_DECODE(WORDS, next, order));
    }
  }
}

// Masks take the place of choices, which compilers turn into branches that fail half the time.
INLINE void merge_sources(local CODE* codes, local ushort* sources, Segments segments, uint item) {
  size_t firsts[CHAINS];
  size_t seconds[CHAINS];
  start_chains(codes, segments, firsts, seconds);
  // Chains that run past the last output read these.
  for (size_t i = segments.count + 2 * LANES; i < CODE_SLOTS; ++i) codes[i] = 0;
  for (size_t i = 0; i < CHAIN_KEYS; ++i) {
#pragma unroll
    for (int chain = 0; chain < CHAINS; ++chain) {
      const size_t first = firsts[chain];
      const size_t second = seconds[chain];
      const size_t from_second =
          (size_t)(codes[second] < codes[first]) | (size_t)(first == segments.first_count);
      sources[chain * CHAIN_KEYS + i] = first + ((second - first) & -from_second);
      firsts[chain] = first + 1 - from_second;
      seconds[chain] = second + from_second;
    }
  }
}

INLINE void move(global const uchar* from, uint from_bytes, Block from_row, global uchar* to,
                 uint to_bytes, Block to_row, local const ushort* sources, Segments segments,
                 uint item) {
  const long jump = segments.second_start - segments.first_start - segments.first_count - LANES;
  const long start = from_row.start + segments.first_start * from_row.step;
  for (size_t i = 0; i < segments.count; ++i) {
    const long source = sources[i];
    const long position = source + (jump & ((long)segments.first_count - source) >> 63);
    store_element(to, to_bytes, to_row.start + i * to_row.step,
                  load_element(from, from_bytes, start + position * from_row.step));
  }
}

#endif
