// The steps of sort/merge.cl for GPUs. In `codes` the second segment follows the first at once.
#ifndef SORT_TILE_MERGE_H
#define SORT_TILE_MERGE_H

#include "sort/merge_path.h"

// A gap of one bank after each chain's outputs spreads the work-items over the banks.
#define CODE_SLOT(index) ((index) + (index) / CHAIN_KEYS)
#define CODE_SLOTS CODE_SLOT(GROUP_KEYS)
#define SOURCE_SLOT(index) ((index) + (index) / CHAIN_KEYS * 2)

// The offset of the element whose code is codes[index].
INLINE long offset_of(Block row, Segments segments, uint index) {
  const long first = row.start + segments.first_start * row.step;
  const long second = row.start + (segments.second_start - segments.first_count) * row.step;
  return (index < segments.first_count ? first : second) + index * row.step;
}

INLINE void load_codes(local CODE* codes, global const uchar* keys, Block row, Segments segments,
                       uint item, clsift_order order) {
  CODE bits[CHAIN_KEYS];
#pragma unroll
  for (uint turn = 0; turn < CHAIN_KEYS; ++turn) {
    const uint index = min(item + turn * GROUP_SIZE, segments.count - 1);
    bits[turn] = load_element(keys, KEY_BYTES, offset_of(row, segments, index));
  }
#pragma unroll
  for (uint turn = 0; turn < CHAIN_KEYS; ++turn) {
    codes[item + turn * GROUP_SIZE] = SORT_CODE(CODE, bits[turn], order);
  }
  if (item == 0) codes[GROUP_KEYS] = 0;
}

// Gives each output's code, and where in `codes` it was. Those past the last output mean nothing,
// but stay inside the array.
INLINE void merge_chain(local const CODE* codes, Segments segments, uint item, CODE* merged,
                        uint* sources) {
  const uint middle = segments.first_count;
  const uint end = segments.count;
  const uint outputs = min(item * CHAIN_KEYS, end);
  uint first = split_codes(codes, middle, codes + middle, end - middle, outputs);
  uint second = middle + outputs - first;
  CODE first_code = codes[first];
  CODE second_code = codes[second];
#pragma unroll
  for (uint i = 0; i < CHAIN_KEYS; ++i) {
    const bool takes_second = second < end && (first >= middle || second_code < first_code);
    merged[i] = takes_second ? second_code : first_code;
    sources[i] = takes_second ? second : first;
    const uint next = sources[i] + 1;
    const CODE next_code = codes[next];
    first = takes_second ? first : next;
    first_code = takes_second ? first_code : next_code;
    second = takes_second ? next : second;
    second_code = takes_second ? next_code : second_code;
  }
}

INLINE void merge_keys(local CODE* codes, global uchar* sorted_keys, Block row, Segments segments,
                       uint item, clsift_order order) {
  CODE merged[CHAIN_KEYS];
  uint sources[CHAIN_KEYS];
  merge_chain(codes, segments, item, merged, sources);
  synchronize();
#pragma unroll
  for (uint i = 0; i < CHAIN_KEYS; ++i) (codes + CODE_SLOT(item * CHAIN_KEYS))[i] = merged[i];
  synchronize();
#pragma unroll
  for (uint turn = 0; turn < CHAIN_KEYS; ++turn) {
    const CODE code = (codes + CODE_SLOT(item))[CODE_SLOT(turn * GROUP_SIZE)];
    const long offset = row.start + item * row.step + turn * GROUP_SIZE * row.step;
    if (item + turn * GROUP_SIZE < segments.count) {
      store_element(sorted_keys, KEY_BYTES, offset, CLSIFT_DECODE(CODE, code, order));
    }
  }
}

INLINE void merge_sources(local const CODE* codes, local ushort* sources, Segments segments,
                          uint item) {
  CODE merged[CHAIN_KEYS];
  uint own[CHAIN_KEYS];
  merge_chain(codes, segments, item, merged, own);
#pragma unroll
  for (uint i = 0; i < CHAIN_KEYS; ++i) {
    (sources + SOURCE_SLOT(item * CHAIN_KEYS))[i] = min(own[i], segments.count - 1);
  }
}

INLINE void move(global const uchar* from, uint from_bytes, Block from_row, global uchar* to,
                 uint to_bytes, Block to_row, local const ushort* sources, Segments segments,
                 uint item) {
  ulong elements[CHAIN_KEYS];
#pragma unroll
  for (uint turn = 0; turn < CHAIN_KEYS; ++turn) {
    const uint source = (sources + SOURCE_SLOT(item))[SOURCE_SLOT(turn * GROUP_SIZE)];
    elements[turn] = load_element(from, from_bytes, offset_of(from_row, segments, source));
  }
#pragma unroll
  for (uint turn = 0; turn < CHAIN_KEYS; ++turn) {
    const long offset = to_row.start + item * to_row.step + turn * GROUP_SIZE * to_row.step;
    if (item + turn * GROUP_SIZE < segments.count)
      store_element(to, to_bytes, offset, elements[turn]);
  }
}

#endif
