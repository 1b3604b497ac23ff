// Finds where each unit's hits go in the ordered list, as a prefix sum of the tallies in two steps.
// A work-group sums one chunk of GROUP * RUN tallies, a work-item RUN adjacent ones. Then a single
// work-group sums the chunks.
#include "search/tally.h"

// The sum of `own` over the work-items before this one.
INLINE long sum_before(long own, local long* sums) {
  const int item = get_local_id(0);
  long sum = own;
  for (int distance = 1; distance < GROUP; distance *= 2) {
    sums[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item >= distance) sum += sums[item - distance];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return sum - own;
}

// Only units with a hit get an entry in `unit_starts`, which counts from their chunk's start.
kernel WORK_GROUP(GROUP) void number_units(long units, BUFFER(const Tally, tallies),
                                           BUFFER(long, unit_starts), BUFFER(long, chunk_hits)) {
  APPLY_OFFSET(tallies);
  APPLY_OFFSET(unit_starts);
  APPLY_OFFSET(chunk_hits);
  local long sums[GROUP];
  const long begin = (long)get_global_id(0) * RUN;
  const long end = min(begin + RUN, units);
  long own = 0;
#pragma unroll 8
  for (int i = 0; i < RUN; ++i) own += begin + i < end ? tallies[begin + i].count : 0;
  long start = sum_before(own, sums);
  for (long unit = begin; unit < end && own > 0; ++unit) {
    const int count = tallies[unit].count;
    if (count > 0) unit_starts[unit] = start;
    start += count;
  }
  if (get_local_id(0) == GROUP - 1 && units > 0) chunk_hits[get_group_id(0)] = start;
}

// Replaces each chunk's number of hits by the number before it.
kernel WORK_GROUP(GROUP) void number_chunks(long chunks, BUFFER(long, chunk_hits),
                                            BUFFER(long, total)) {
  APPLY_OFFSET(chunk_hits);
  APPLY_OFFSET(total);
  local long sums[GROUP];
  const long run = (chunks + GROUP - 1) / GROUP;
  const long begin = get_local_id(0) * run;
  const long end = min(begin + run, chunks);
  long own = 0;
  for (long chunk = begin; chunk < end; ++chunk) own += chunk_hits[chunk];
  long start = sum_before(own, sums);
  for (long chunk = begin; chunk < end; ++chunk) {
    const long count = chunk_hits[chunk];
    chunk_hits[chunk] = start;
    start += count;
  }
  if (get_local_id(0) == GROUP - 1) *total = start;
}
