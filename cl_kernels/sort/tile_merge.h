// The steps of sort/merge.cl for GPUs. A work-group loads a segment of each run, one after the
// other, and merges them in pairs, round after round. A round's results start at whole chains, so
// that no chain lies in two of them.
#ifndef SORT_TILE_MERGE_H
#define SORT_TILE_MERGE_H

#include "sort/cuts.h"

// One output more than a work-item's share. That makes room for the gaps between the results, and
// an odd length spreads the work-items over the banks.
#define CHAIN (CHAIN_KEYS + 1)
// A chain may run past the last output.
#define SLOTS ((GROUP_SIZE + 1) * CHAIN + 1)

typedef struct {
  long shifts[WAYS];      // From an index in `codes`, as loaded, to the position in the row.
  uint starts[WAYS + 1];  // In `codes`, as loaded.
  uint counts[WAYS];
} SegmentTable;

typedef struct {
  local const SegmentTable* table;
  uint count;  // Of all.
} Segments;

INLINE Segments find_segments(local SegmentTable* table, global const long* cuts, SortJob job,
                              Runs runs, long first_output, uint item) {
  cuts += get_group_id(0) * WAYS;
  const bool is_last = first_output + GROUP_KEYS >= runs.end;
  for (uint way = item; way < WAYS; way += GROUP_SIZE) {
    const long end = is_last ? start_of_run(runs, way + 1) : cuts[groups_abreast(job) * WAYS + way];
    table->shifts[way] = cuts[way];
    table->counts[way] = end - cuts[way];
  }
  synchronize();
  for (uint way = item; way <= WAYS; way += GROUP_SIZE) {
    uint start = 0;
    for (uint other = 0; other < way; ++other) start += table->counts[other];
    table->starts[way] = start;
    if (way < WAYS) table->shifts[way] -= start;
  }
  synchronize();
  const Segments segments = {table, table->starts[WAYS]};
  return segments;
}

// The offset of the element of segment `way` whose code is loaded to codes[index].
INLINE long offset_of(Block row, Segments segments, uint way, uint index) {
  return row.start + (segments.table->shifts[way] + index) * row.step;
}

INLINE uint way_of(Segments segments, uint index) {
  uint way = 0;
#pragma unroll
  for (uint step = WAYS / 2; step > 0; step /= 2) {
    way += segments.table->starts[way + step] <= index ? step : 0;
  }
  return way;
}

INLINE void load_codes(local CODE* codes, global const uchar* keys, Block row, Segments segments,
                       uint item, clsift_order order) {
  CODE bits[CHAIN_KEYS];
  // The indices rise, so a walk beats way_of.
  uint way = 0, end = segments.table->starts[1];
#pragma unroll
  for (uint turn = 0; turn < CHAIN_KEYS; ++turn) {
    const uint index = min(item + turn * GROUP_SIZE, segments.count - 1);
    while (end <= index) end = segments.table->starts[++way + 1];
    bits[turn] = load_element(keys, KEY_BYTES, offset_of(row, segments, way, index));
  }
#pragma unroll
  for (uint turn = 0; turn < CHAIN_KEYS; ++turn) {
    codes[item + turn * GROUP_SIZE] = SORT_CODE(CODE, bits[turn], order);
  }
  for (uint slot = GROUP_KEYS + item; slot < SLOTS; slot += GROUP_SIZE) codes[slot] = 0;
}

// Where a result starts whose first segment is `way`, an even number.
INLINE uint first_chain(Segments segments, uint way) {
  return (segments.table->starts[way] + way / 2 * CHAIN_KEYS) / CHAIN;
}

// Gives each output's code, and where in `codes` it was. Those past the last output mean nothing,
// but stay inside the array.
INLINE void merge_chain(local const CODE* codes, uint first, uint first_count, uint second,
                        uint second_count, uint outputs, CODE* merged, uint* slots) {
  const uint first_end = first + first_count;
  const uint second_end = second + second_count;
  const uint split = split_codes(codes + first, first_count, codes + second, second_count, outputs);
  first += split;
  second += outputs - split;
  CODE first_code = codes[first];
  CODE second_code = codes[second];
#pragma unroll
  for (uint i = 0; i < CHAIN; ++i) {
    const bool takes_second =
        second < second_end && (first >= first_end || second_code < first_code);
    merged[i] = takes_second ? second_code : first_code;
    slots[i] = takes_second ? second : first;
    const uint next = slots[i] + 1;
    const CODE next_code = codes[next];
    first = takes_second ? first : next;
    first_code = takes_second ? first_code : next_code;
    second = takes_second ? next : second;
    second_code = takes_second ? next_code : second_code;
  }
}

// Sorts `codes`. For a stable sort, `sources` tells where each of them was loaded to.
INLINE void merge_segments(local CODE* codes, local volatile ushort* sources, Segments segments,
                           int rounds, uint item) {
  uint own_way = 0;
#pragma unroll
  for (uint step = WAYS / 2; step > 1; step /= 2) {
    own_way += first_chain(segments, own_way + step) <= item ? step : 0;
  }
  uint span = 1;
  do {
    const uint way = own_way & -(2 * span);
    local const uint* const starts = segments.table->starts + way;
    const uint start = starts[0], middle = starts[span], end = starts[2 * span];
    const uint chain = first_chain(segments, way);
    CODE merged[CHAIN];
    uint slots[CHAIN];
    merge_chain(codes, span == 1 ? start : chain * CHAIN, middle - start,
                span == 1 ? middle : first_chain(segments, way + span) * CHAIN, end - middle,
                min((item - chain) * CHAIN, end - start), merged, slots);
#pragma unroll
    for (uint i = 0; i < CHAIN; ++i) {
      if (STABLE && span > 1) slots[i] = sources[min(slots[i], (uint)GROUP_SIZE * CHAIN - 1)];
    }
    synchronize();
#pragma unroll
    for (uint i = 0; i < CHAIN; ++i) {
      codes[item * CHAIN + i] = merged[i];
      if (STABLE) sources[item * CHAIN + i] = slots[i];
    }
    synchronize();
    span *= 2;
  } while (span < 1U << rounds);
}

INLINE void store_own(global uchar* to, uint bytes, Block row, Segments segments, uint item,
                      uint turn, ulong bits) {
  const long offset = row.start + item * row.step + turn * GROUP_SIZE * row.step;
  if (item + turn * GROUP_SIZE < segments.count) store_element(to, bytes, offset, bits);
}

INLINE void store_keys(local const CODE* codes, global uchar* sorted_keys, Block row,
                       Segments segments, uint item, clsift_order order) {
#pragma unroll
  for (uint turn = 0; turn < CHAIN_KEYS; ++turn) {
    const CODE code = codes[item + turn * GROUP_SIZE];
    store_own(sorted_keys, KEY_BYTES, row, segments, item, turn, CLSIFT_DECODE(CODE, code, order));
  }
}

INLINE void move(global const uchar* from, uint from_bytes, Block from_row, global uchar* to,
                 uint to_bytes, Block to_row, local const ushort* sources, Segments segments,
                 uint item) {
  ulong elements[CHAIN_KEYS];
#pragma unroll
  for (uint turn = 0; turn < CHAIN_KEYS; ++turn) {
    const uint source = min((uint)sources[item + turn * GROUP_SIZE], segments.count - 1);
    const long offset = offset_of(from_row, segments, way_of(segments, source), source);
    elements[turn] = load_element(from, from_bytes, offset);
  }
#pragma unroll
  for (uint turn = 0; turn < CHAIN_KEYS; ++turn) {
    store_own(to, to_bytes, to_row, segments, item, turn, elements[turn]);
  }
}

#endif
