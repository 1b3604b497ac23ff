// stats, variant "sort": for short rows.
//
// A work-item sorts one row in its registers, padded to SLOTS keys, and reads the ranks off. A
// work-group takes neighbouring rows. Where those lie one after the other, it reads them together
// through local memory, so that neighbouring work-items read neighbouring values.
#include "clsift/private_sort.h"
#include "stats/questions.h"
#include "stats/trimmed_sum.h"

#define TILE_PITCH (SLOTS + 1)  // Odd, so that a column of the tile spans all banks.

// By masks: a run-time index would move the keys out of the registers, and compilers turn a chain
// of selects into one.
INLINE Key key_at(const Key* keys, uint rank) {
  Key key = 0;
#pragma unroll
  for (uint i = 0; i < SLOTS; ++i) key |= keys[i] & -(Key)(i == rank);
  return key;
}

kernel WORK_GROUP(GROUP_SIZE) void sort_rows(BUFFER(const Input, input), Rows rows,
                                             BUFFER(Real, output), Rows results,
                                             OutputPlanes planes, Statistic statistic,
                                             int through_tile) {
  APPLY_OFFSET(input);
  APPLY_OFFSET(output);
  local Real tile[GROUP_SIZE * TILE_PITCH];
  const uint item = get_local_id(0);
  const long first_row = (long)get_group_id(0) * GROUP_SIZE;
  const long row = first_row + item;
  const uint length = (uint)rows.length;

  if (through_tile) {
    global const Input* first = input + first_row * rows.strides[0];
    const uint tile_rows = (uint)min(rows.count - first_row, (long)GROUP_SIZE);
#pragma unroll
    for (uint i = 0; i < SLOTS; ++i) {
      const uint tile_row = (i * GROUP_SIZE + item) / SLOTS;
      const uint position = (i * GROUP_SIZE + item) % SLOTS;
      Real value = NAN;
      if (tile_row < tile_rows && position < length) {
        value = (Real)first[tile_row * rows.strides[0] + position];
      }
      tile[tile_row * TILE_PITCH + position] = value;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (row >= rows.count) return;

  Key keys[SLOTS];
  if (through_tile) {
#pragma unroll
    for (uint i = 0; i < SLOTS; ++i) keys[i] = keys_of(tile[item * TILE_PITCH + i]);
  } else {
    global const Input* values = input + row_start(rows, row);
#pragma unroll
    for (uint i = 0; i < SLOTS; ++i)
      keys[i] = keys_of(i < length ? (Real)values[i * rows.step] : NAN);
  }

  Order order = {statistic};
  open_question(&order);
  uint count = 0;
  Real answer;
  do {
    const Question question = order.open;
    if (question.of_deviations) {
#pragma unroll
      for (uint i = 0; i < SLOTS; ++i)
        keys[i] = deviation_keys(values_of(keys[i]), question.center);
    }
    if (needs_keys(&order)) {
      count = 0;
#pragma unroll
      for (uint i = 0; i < SLOTS; ++i) count += (uint)one_per_number(keys[i]);
      CLSIFT_SORT_NETWORK(Key, keys, SLOTS);
    }
    const Ranks ranks = row_ranks(question.statistic, count, length);
    const KeyPair cuts = (KeyPair)(key_at(keys, (uint)ranks.low), key_at(keys, (uint)ranks.high));
    if (is_mean(question.statistic)) {
      KeptLanes kept = nothing_kept();
#pragma unroll
      for (uint i = 0; i < SLOTS; ++i) keep(&kept, keys[i], cuts.x, cuts.y);
      answer = trimmed_mean_of(ranks, cuts, kept_in_lane(&kept, 0));
    } else {
      answer = row_quantile(ranks, cuts);
    }
  } while (take_answer(&order, answer, output, results, &planes, row, 1) ||
           next_quantile(&order, &planes));
}
