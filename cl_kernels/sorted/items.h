// For short rows on a GPU. A work-item sorts one row in its registers, padded to SLOTS values, and
// keeps it in its own column of local memory. With THROUGH_TILE, the work-group first reads its
// rows together, so that neighbouring work-items read neighbouring values.
#ifndef SORTED_ITEMS_H
#define SORTED_ITEMS_H

#include "clsift/private_sort.h"
#include "sorted/lines.h"

typedef local const Real* Values;
#define SCANS_FROM_ENDS 1
#define LONGEST_ROW SLOTS
#define WALK_IS_ONE_BLOCK (SLOTS <= SUMMED_BLOCK)
#include "sorted/order.h"

#define PITCH (GROUP_SIZE + THROUGH_TILE)

typedef struct {
  Real columns[SLOTS * PITCH];
} Scratch;

INLINE bool has_turn(const Source* source, long turn) { return false; }

INLINE void sort_rows(Order* order, const Source* source, local Scratch* scratch, long turn) {
  const uint item = get_local_id(0), length = source->rows.length;
  const long first_row = (long)get_group_id(0) * GROUP_SIZE;
  const uint rows = min(source->rows.count - first_row, (long)GROUP_SIZE);
  local Real* const column = scratch->columns + item;
  Key keys[SLOTS];
#if THROUGH_TILE
  global const Input* const first = source->input + first_row * source->rows.strides[0];
  UNROLLED
  for (uint i = 0; i < SLOTS; ++i) {
    const uint row = (i * GROUP_SIZE + item) / SLOTS, position = (i * GROUP_SIZE + item) % SLOTS;
    scratch->columns[position * PITCH + row] =
        row < rows && position < length ? (Real)first[row * source->rows.strides[0] + position]
                                        : NAN;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLLED
  for (uint i = 0; i < SLOTS; ++i) keys[i] = keys_of(column[i * PITCH]);
#else
  global const Input* const row =
      source->input + row_start(source->rows, first_row + min(item, rows - 1));
  UNROLLED
  for (uint i = 0; i < SLOTS; ++i) keys[i] = key_in_row(row, &source->lines, i, length);
#endif
  CLSIFT_SORT_NETWORK(Key, keys, SLOTS);
  int count = 0;
  UNROLLED
  for (uint i = 0; i < SLOTS; ++i) {
    count += (int)one_per_number(keys[i]);
    column[i * PITCH] = value_or_infinity(keys[i]);
  }
  order->values = column;
  order->length = length;
  order->row = first_row + item;
  order->rows = item < rows;
  apply_nan_rule(order, count, length);
}

INLINE Estimate value_of_rank(const Order* order, Position rank) {
  return order->values[rank * PITCH];
}

INLINE Walk walk_over(const Order* order, RankRun run) {
  const Walk walk = {run.begin, run.end};
  return walk;
}

INLINE Reals values_on(const Order* order, RankRun run, Position place, bool is_in_core,
                       Reals otherwise) {
  return value_of_rank(order, place);
}

INLINE Estimate joined(Order* order, Reals part, bool takes_least) { return part; }
INLINE bool any_row(Order* order, Truth truth) { return truth != 0; }

#endif
