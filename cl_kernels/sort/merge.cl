// One pass of the merge sort: each two neighbouring sorted runs of a row become one.
//
// One work-group makes GROUP_KEYS neighbouring outputs. It finds by binary search which stretches
// of the two runs they come from, and copies their codes to local memory. There one work-item
// searches again, and makes CHAINS serial merges of CHAIN_KEYS, side by side so that a CPU overlaps
// them. They only note where each output comes from; then the group moves the keys, values and
// positions.

#include "sort/job.h"

#define GROUP_KEYS (ITEMS * CHAINS * CHAIN_KEYS)
// A gap of one bank after each chain's sources spreads the work-items over the banks.
#define SOURCE_SLOT(index) (ITEMS == 1 ? (index) : (index) + (index) / CHAIN_KEYS * 2)

// The loads that a work-item has in flight.
#define BATCH (ITEMS == 1 ? 1 : CHAIN_KEYS)

// The two stretches that a work-group merges, as if the second followed the first.
typedef struct {
  long first_start;
  long second_start;
  uint first_count;
  uint count;
} Stretches;

INLINE long position_in_row(Stretches stretches, uint index) {
  return index + (index < stretches.first_count ? stretches.first_start
                                                : stretches.second_start - stretches.first_count);
}

INLINE CODE code_at(global const uchar* keys, Band row, long position, clsift_order order) {
  const CODE bits = load_element(keys, KEY_BYTES, row.start + position * row.step);
  const CODE code = CLSIFT_ENCODE(CODE, bits, order);
  return CLSIFT_TIE_CODE(CODE, code, order);
}

// How many of the first `outputs` of a merge come from its first run, which wins ties.
#define DEFINE_SPLIT(Index, outputs, first_count, second_count, first_code, second_code) \
  Index low = max(outputs, second_count) - second_count;                                 \
  Index high = min(outputs, first_count);                                                \
  while (low < high) {                                                                   \
    const Index first = (low + high) / 2;                                                \
    const Index second = outputs - 1 - first;                                            \
    const bool taken = first_code <= second_code;                                        \
    low = taken ? first + 1 : low;                                                       \
    high = taken ? high : first;                                                         \
  }                                                                                      \
  return low

INLINE long split_runs(global const uchar* keys, Band row, long start, long first_count,
                       long second_count, long outputs, clsift_order order) {
  DEFINE_SPLIT(long, outputs, first_count, second_count, code_at(keys, row, start + first, order),
               code_at(keys, row, start + first_count + second, order));
}

INLINE uint split_codes(local const CODE* codes, uint first_count, uint second_count,
                        uint outputs) {
  DEFINE_SPLIT(uint, outputs, first_count, second_count, codes[first], codes[first_count + second]);
}

// Outputs past the last get sources that are never used, and that stay inside `codes`.
INLINE void merge_chains(local const CODE* codes, local ushort* sources, Stretches stretches,
                         uint item) {
  const uint middle = stretches.first_count;
  const uint end = stretches.count;
  uint firsts[CHAINS];
  uint seconds[CHAINS];
#pragma unroll
  for (uint chain = 0; chain < CHAINS; ++chain) {
    const uint outputs = min((item * CHAINS + chain) * CHAIN_KEYS, end);
    firsts[chain] = split_codes(codes, middle, end - middle, outputs);
    seconds[chain] = middle + outputs - firsts[chain];
  }
  for (uint i = 0; i < CHAIN_KEYS; ++i) {
#pragma unroll
    for (uint chain = 0; chain < CHAINS; ++chain) {
      const uint first = firsts[chain];
      const uint second = seconds[chain];
      const uint lesser = codes[second] < codes[first];
      const uint takes_second = (second < end) & ((first >= middle) | lesser);
      (sources + SOURCE_SLOT((item * CHAINS + chain) * CHAIN_KEYS))[i] =
          takes_second != 0 ? second : first;
      firsts[chain] += 1 - takes_second;
      seconds[chain] += takes_second;
    }
  }
}

INLINE void move(global const uchar* from, uint from_bytes, Band from_row, global uchar* to,
                 uint to_bytes, Band to_row, long first_output, local const ushort* sources,
                 Stretches stretches, uint item) {
  const long start = to_row.start + first_output * to_row.step;
  for (uint batch = item; batch < stretches.count; batch += BATCH * ITEMS) {
    ulong elements[BATCH];
#pragma unroll
    for (uint i = 0; i < BATCH; ++i) {
      const uint source = sources[SOURCE_SLOT(min(batch + i * ITEMS, stretches.count - 1))];
      elements[i] = load_element(
          from, from_bytes, from_row.start + position_in_row(stretches, source) * from_row.step);
    }
#pragma unroll
    for (uint i = 0; i < BATCH; ++i) {
      const uint output = batch + i * ITEMS;
      if (BATCH == 1 || output < stretches.count)
        store_element(to, to_bytes, start + output * to_row.step, elements[i]);
    }
  }
}

// Passes before the last write positions of INDEX_BYTES, and the last int64 indices.
kernel WORK_GROUP(ITEMS) void merge_runs(SORT_PARAMETERS, BUFFER(const uchar, positions), long run,
                                         int writes_keys, int is_last) {
  local CODE codes[GROUP_KEYS + 1];
  local ushort sources[SOURCE_SLOT(GROUP_KEYS)];
  local long splits[2];
  if (job.length == 0) return;
  APPLY_SORT_OFFSETS;
  APPLY_OFFSET(positions);
  const uint item = get_local_id(0);
  const clsift_order order = order_of(job);

  // Neighbouring work-groups take what lies together in memory: interleaved rows, or else outputs.
  const ulong row_groups = (job.length + GROUP_KEYS - 1) / GROUP_KEYS;
  const ulong abreast = job.is_interleaved != 0 ? job.inner_rows : 1;
  const ulong group = get_group_id(0);
  const ulong row = group / abreast / row_groups * abreast + group % abreast;
  const long first_output = group / abreast % row_groups * GROUP_KEYS;
  Band rows[ARRAY_COUNT];
  find_bands(rows, job, row / job.inner_rows, row % job.inner_rows);

  const long start = first_output & -(2 * run);
  const long first_count = min(run, job.length - start);
  const long second_count = min(run, job.length - start - first_count);
  const long before = first_output - start;
  const uint count = min(job.length - first_output, (long)GROUP_KEYS);
  for (uint end = item; end < 2; end += ITEMS) {
    splits[end] =
        split_runs(keys, rows[KEYS], start, first_count, second_count, before + end * count, order);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const Stretches stretches = {start + splits[0], start + first_count + before - splits[0],
                               splits[1] - splits[0], count};

#if ITEMS > 1
#pragma unroll
#endif
  for (uint i = 0; i < GROUP_KEYS / ITEMS; ++i) {
    const uint index = item + i * ITEMS;
    codes[index] =
        code_at(keys, rows[KEYS], position_in_row(stretches, min(index, count - 1)), order);
  }
  if (item == 0) codes[GROUP_KEYS] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  merge_chains(codes, sources, stretches, item);
  barrier(CLK_LOCAL_MEM_FENCE);

  if (writes_keys != 0) {
    move(keys, KEY_BYTES, rows[KEYS], sorted_keys, KEY_BYTES, rows[SORTED_KEYS], first_output,
         sources, stretches, item);
  }
#if VALUE_BYTES
  move(values, VALUE_BYTES, rows[VALUES], sorted_values, VALUE_BYTES, rows[SORTED_VALUES],
       first_output, sources, stretches, item);
#endif
#if INDEX_BYTES
  if (is_last != 0) {
    move(positions, INDEX_BYTES, rows[POSITIONS], indices, 8, rows[INDICES], first_output, sources,
         stretches, item);
  } else {
    move(positions, INDEX_BYTES, rows[POSITIONS], indices, INDEX_BYTES, rows[INDICES], first_output,
         sources, stretches, item);
  }
#endif
}
