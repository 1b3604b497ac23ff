// The steps of sort/merge.cl for a stable sort on a CPU. In `codes` a vector of the highest code
// follows each segment.
#ifndef SORT_LANE_MERGE_H
#define SORT_LANE_MERGE_H

#include "sort/merge_path.h"
#include "sort/vectors.h"

#define SLOTS (GROUP_KEYS + 2 * LANES)

// The two segments of a row that a work-group merges.
typedef struct {
  long first_start;
  long second_start;
  uint first_count;
  uint count;  // Of both.
} Segments;

INLINE Segments find_segments(global const uchar* keys, Block row, SortJob job, long run,
                              long first_output, clsift_order order) {
  const long start = first_output & -(2 * run);
  const long first_count = min(run, job.length - start);
  const long second_count = min(run, job.length - start - first_count);
  const long before = first_output - start;
  const uint count = min(job.length - first_output, (long)GROUP_KEYS);
  const long split = split_runs(keys, row, start, first_count, second_count, before, order);
  const long end = split_runs(keys, row, start, first_count, second_count, before + count, order);
  const Segments segments = {start + split, start + first_count + before - split, end - split,
                             count};
  return segments;
}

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

// Masks take the place of choices, which compilers turn into branches that fail half the time.
INLINE void merge_segments(local CODE* codes, local ushort* sources, Segments segments, int rounds,
                           uint item) {
  size_t firsts[CHAINS];
  size_t seconds[CHAINS];
  start_chains(codes, segments, firsts, seconds);
  // Chains that run past the last output read these.
  for (size_t i = segments.count + 2 * LANES; i < SLOTS; ++i) codes[i] = 0;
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
