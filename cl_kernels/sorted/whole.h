// For rows of any length, which `sort` has sorted into the input beforehand, one after the other. A
// work-group takes one row. Its work-items, or on a CPU its lanes, share the sums.
#ifndef SORTED_WHOLE_H
#define SORTED_WHOLE_H

#define TEAM_SIZE GROUP_SIZE
#include "sorted/joining.h"

typedef Joining Scratch;

typedef struct {
  global const Input* row;
  IN_GROUP Joining* joining;
} Values;

#define POSITION long
#define SCANS_FROM_ENDS 0
#if GROUP_SIZE > 1 && !SHORT_BLOCKS
#define UNROLLED_BLOCK _Pragma("unroll 32")
#endif
#include "sorted/order.h"

// The values at one place of a walk.
#define ABREAST (GROUP_SIZE * LANES)

INLINE bool has_turn(const Source* source, long turn) { return false; }

INLINE void sort_rows(Order* order, const Source* source, IN_GROUP Scratch* scratch, long turn) {
  order->row = get_group_id(0);
  order->rows = group_item() == 0;
  order->length = source->rows.length;
  order->values.row = source->input + order->row * order->length;
  order->values.joining = scratch;
  Rank count = 0;
  for (Position stride = top_stride(order->length); stride > 0; stride /= 2) {
    const Rank more = min(count + stride, order->length);
    count = isnan((Real)order->values.row[more - 1]) ? count : more;
  }
  apply_nan_rule(order, count, order->length);
}

INLINE Estimate value_of_rank(const Order* order, Position rank) {
  return order->length > 0 ? AT_MOST((Real)INFINITY, (Real)order->values.row[rank]) : INFINITY;
}

INLINE Walk walk_over(const Order* order, RankRun run) {
  const Walk walk = {0, (run.end - run.begin - group_item() + ABREAST - 1) / ABREAST, 0,
                     LANES > 1 ? (run.end - run.begin) / ABREAST : 0};
  return walk;
}

INLINE Reals values_on(const Order* order, RankRun run, Position place, bool is_in_core,
                       Reals otherwise) {
  const Rank first = run.begin + place * ABREAST + group_item();
#if LANES == 1
  return order->values.row[first];
#else
  typedef UNALIGNED(INPUT) StoredInputs;
  if (is_in_core || first + LANES <= run.end)
    return TO_REALS(*(global const StoredInputs*)(order->values.row + first));
  LANES_OF(REAL) values = {otherwise};
  for (int lane = 0; lane < run.end - first; ++lane)
    values.lane[lane] = order->values.row[first + lane];
  return values.all;
#endif
}

INLINE Estimate joined(Order* order, Reals part, bool takes_least) {
  const LANES_OF(REAL) parts = {part};
  Real all = parts.lane[0];
#pragma unroll
  for (int lane = 1; lane < LANES; ++lane) all = join_two(all, parts.lane[lane], takes_least);
  return joined_in_team(order->values.joining, all, takes_least);
}

INLINE bool any_row(Order* order, Truth truth) { return truth != 0; }

#endif
