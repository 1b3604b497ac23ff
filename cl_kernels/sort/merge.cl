// One pass of the merge sort: each 2^rounds neighbouring sorted runs of a row become one. On a CPU,
// `rounds` is 1.
//
// One work-group makes GROUP_KEYS neighbouring outputs. It finds which segments of the runs they
// come from, and copies their codes to local memory. There it cuts the work, by binary search, into
// serial merges that are called chains. On a GPU each work-item makes one chain; on a CPU the only
// work-item makes several side by side, to overlap their waits.

#if VECTOR_CPU
#include "sort/lane_merge.h"
#else
#include "sort/tile_merge.h"
#endif

// Positions have INDEX_BYTES, unless the pass widens them to int64 indices.
kernel WORK_GROUP(GROUP_SIZE) void merge_runs(SORT_PARAMETERS, BUFFER(const uchar, positions),
                                              BUFFER(const long, cuts), long run, int rounds,
                                              int writes_keys, int widens) {
  LARGE_ARRAY(local CODE, codes, SLOTS);
  local ushort sources[STABLE ? SLOTS : 1];
#if !VECTOR_CPU
  local SegmentTable table;
#endif
  if (job.length == 0) return;
  APPLY_SORT_OFFSETS;
  APPLY_OFFSET(positions);
  APPLY_OFFSET(cuts);
  const uint item = get_local_id(0);
  const clsift_order order = order_of(job);

  Block blocks[ARRAY_COUNT];
  const long first_output = find_share(blocks, job, GROUP_KEYS);
#pragma unroll
  for (int array = SORTED_KEYS; array <= INDICES; ++array) {
    blocks[array].start += first_output * blocks[array].step;
  }

#if VECTOR_CPU
  const Segments segments = find_segments(keys, blocks[KEYS], job, run, first_output, order);
#else
  const Runs runs = runs_around(first_output, run, rounds, job);
  const Segments segments = find_segments(&table, cuts, job, runs, first_output, item);
#endif
  load_codes(codes, keys, blocks[KEYS], segments, item, order);
  synchronize();
  merge_segments(codes, sources, segments, rounds, item);

#if !STABLE
  store_keys(codes, sorted_keys, blocks[SORTED_KEYS], segments, item, order);
#else
  if (writes_keys != 0) {
    move(keys, KEY_BYTES, blocks[KEYS], sorted_keys, KEY_BYTES, blocks[SORTED_KEYS], sources,
         segments, item);
  }
  if (VALUE_BYTES != 0) {
    move(values, VALUE_BYTES, blocks[VALUES], sorted_values, VALUE_BYTES, blocks[SORTED_VALUES],
         sources, segments, item);
  }
  if (INDEX_BYTES != 0 && widens != 0) {
    move(positions, INDEX_BYTES, blocks[POSITIONS], indices, 8, blocks[INDICES], sources, segments,
         item);
  } else if (INDEX_BYTES != 0) {
    move(positions, INDEX_BYTES, blocks[POSITIONS], indices, INDEX_BYTES, blocks[INDICES], sources,
         segments, item);
  }
#endif
#if !VECTOR_CPU
  CLOSING_BARRIER;
#endif
}
