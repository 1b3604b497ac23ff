// Cuts the merge of two sorted runs into parts that are merged on their own. The first run wins
// ties.
#ifndef SORT_MERGE_PATH_H
#define SORT_MERGE_PATH_H

#include "common/group.h"
#include "sort/job.h"

#define GROUP_KEYS (GROUP_SIZE * CHAINS * CHAIN_KEYS)

// How far apart the work-groups are that take neighbouring shares of one row.
INLINE ulong groups_abreast(SortJob job) { return job.is_interleaved != 0 ? job.inner_rows : 1; }

// Finds the row of a work-group that makes `share` outputs, and returns the first of those.
// Neighbouring work-groups take what lies together in memory: interleaved rows, or else outputs.
INLINE long find_share(Block* blocks, SortJob job, long share) {
  const ulong row_groups = (job.length + share - 1) / share;
  const ulong abreast = groups_abreast(job);
  const ulong group = get_group_id(0);
  const ulong row = group / abreast / row_groups * abreast + group % abreast;
  find_blocks(blocks, job, row / job.inner_rows, row % job.inner_rows);
  return group / abreast % row_groups * share;
}

INLINE CODE code_at(global const uchar* keys, Block row, long position, clsift_order order) {
  const CODE bits = load_element(keys, KEY_BYTES, row.start + position * row.step);
  return SORT_CODE(CODE, bits, order);
}

// The body of a function that finds how many of the first `outputs` come from the first run. The
// codes are expressions in `first` and `second`, which count from the start of each run.
#define RETURN_SPLIT(Index, first_code, second_code)     \
  Index low = max(outputs, second_count) - second_count; \
  Index high = min(outputs, first_count);                \
  while (low < high) {                                   \
    const Index first = (low + high) / 2;                \
    const Index second = outputs - 1 - first;            \
    const bool taken = (first_code) <= (second_code);    \
    low = taken ? first + 1 : low;                       \
    high = taken ? high : first;                         \
  }                                                      \
  return low

INLINE long split_runs(global const uchar* keys, Block row, long start, long first_count,
                       long second_count, long outputs, clsift_order order) {
  RETURN_SPLIT(long, code_at(keys, row, start + first, order),
               code_at(keys, row, start + first_count + second, order));
}

INLINE uint split_codes(local const CODE* firsts, uint first_count, local const CODE* seconds,
                        uint second_count, uint outputs) {
  RETURN_SPLIT(uint, firsts[first], seconds[second]);
}

#endif
